# cmake -B build -Dcheckers_DIR="$(checkers config --cmake-dir)" && cmake --build build
cmake_minimum_required(VERSION 3.16)
project(engine CXX)

find_package(checkers REQUIRED)
add_executable(engine engine.cpp)
target_compile_features(engine PRIVATE cxx_std_17)
target_link_libraries(engine PRIVATE checkers::static)
