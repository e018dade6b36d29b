// A small alpha-beta engine that plays one game against itself, and prints each move.
//
//     engine [VARIANT [DEPTH [OPENING MOVE...]]]
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <vector>

#include "libcheckers.h"

namespace {

constexpr int WIN = 100000, MAN = 100, KING = 160;

int checked(int result, const char *message = nullptr)
{
    if (result < 0)
        throw std::runtime_error(message ? message : checkers_error_text(result));
    return result;
}

class Engine {
public:
    explicit Engine(const checkers_variant *variant)
        : variant(variant), info(checkers_variant_info(variant)) {}

    checkers_move best_move(const checkers_position &position, int depth) const
    {
        checkers_move best{};
        search(position, depth, -2 * WIN, 2 * WIN, &best);
        return best;
    }

private:
    std::vector<checkers_move> legal_moves(const checkers_position &position) const
    {
        for (std::vector<checkers_move> moves(32);; moves.resize(moves.size() * 8)) {
            int count = checkers_generate(variant, &position, moves.data(), int(moves.size()));
            if (count != CHECKERS_ERROR_CAPACITY) {
                moves.resize(checked(count));
                return moves;
            }
        }
    }

    // Material, and a little for each row that a man has advanced.
    int worth(const checkers_position &position, int color) const
    {
        checkers_bits men = checkers_bits_without(position.pieces[color], position.kings);
        int total = KING * checkers_bits_count(checkers_bits_and(position.pieces[color], position.kings));
        while (!checkers_bits_empty(men)) {
            int row = info->row_of_bit[checkers_bits_take(&men)];
            total += MAN + (color == info->low_side ? row : info->size - 1 - row);
        }
        return info->rules & CHECKERS_GIVEAWAY ? -total : total;
    }

    // The score for the side to move. Captures are played out past the depth.
    int search(const checkers_position &position, int depth, int alpha, int beta, checkers_move *best) const
    {
        const int mover = int(position.turn);
        const std::vector<checkers_move> moves = legal_moves(position);
        if (moves.empty()) {
            int winner;
            checkers_verdict(variant, &position, &winner);
            return winner == mover ? WIN + depth : -WIN - depth;
        }
        if (depth <= 0 && (info->rules & CHECKERS_OPTIONAL_CAPTURE || !moves[0].jumps))
            return worth(position, mover) - worth(position, mover ^ 1);
        for (const checkers_move &move : moves) {
            checkers_position child;
            checkers_apply(variant, &position, &move, &child);
            int score = -search(child, depth - 1, -beta, -alpha, nullptr);
            if (score > alpha && best)
                *best = move;
            alpha = std::max(alpha, score);
            if (alpha >= beta)
                break;
        }
        return alpha;
    }

    const checkers_variant *variant;
    const checkers_info *info;
};

void play(const char *name, int depth, std::vector<const char *> opening)
{
    char text[CHECKERS_MAX_TEXT];
    const checkers_variant *variant;
    checked(checkers_find_variant(name, &variant, text, sizeof text), text);
    checkers_game *created;
    checked(checkers_game_new(variant, nullptr, &created));
    const std::unique_ptr<checkers_game, void (*)(checkers_game *)> game(created, checkers_game_free);

    const Engine engine(variant);
    int winner;
    while (checked(checkers_game_outcome(game.get(), &winner)) == CHECKERS_NOT_OVER) {
        const checkers_position *position = checkers_game_position(game.get());
        const size_t ply = checkers_game_length(game.get());
        checkers_move move;
        if (ply < opening.size())
            checked(checkers_parse_move(variant, position, opening[ply], &move, text, sizeof text), text);
        else
            move = engine.best_move(*position, depth);
        checked(checkers_move_text(variant, position, &move, text, sizeof text));
        std::cout << text << '\n';
        checked(checkers_game_push(game.get(), &move));
    }
    std::cout << (winner == CHECKERS_NO_WINNER ? "Draw" : winner == CHECKERS_BLACK ? "Black wins" : "White wins")
              << '\n';
}

}  // namespace

int main(int argc, char **argv)
{
    try {
        const int depth = argc > 2 ? std::atoi(argv[2]) : 6;
        if (depth < 1 || depth > 30)
            throw std::runtime_error("the depth must be from 1 to 30");
        play(argc > 1 ? argv[1] : "american", depth, {argv + std::min(argc, 3), argv + argc});
    } catch (const std::exception &error) {
        std::cerr << "engine: " << error.what() << '\n';
        return 2;
    }
}
