# find_package(checkers) gives the targets checkers::static and checkers::shared.

if(NOT TARGET checkers::static)
  get_filename_component(_checkers_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

  add_library(checkers::static STATIC IMPORTED)
  set_target_properties(checkers::static PROPERTIES
    IMPORTED_LOCATION "${_checkers_prefix}/lib/@STATIC@"
    INTERFACE_INCLUDE_DIRECTORIES "${_checkers_prefix}/include")

  add_library(checkers::shared SHARED IMPORTED)
  set_target_properties(checkers::shared PROPERTIES
    IMPORTED_LOCATION "${_checkers_prefix}/lib/@SHARED@"
    INTERFACE_INCLUDE_DIRECTORIES "${_checkers_prefix}/include")
  if(WIN32)
    set_target_properties(checkers::shared PROPERTIES
      IMPORTED_IMPLIB "${_checkers_prefix}/lib/@LINKED@")
  endif()

  unset(_checkers_prefix)
endif()
