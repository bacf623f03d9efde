#include "tests/support/sample/sample.h"

#include <iostream>

int main(int argc, char** argv) {
    if (argc != 2) {
        std::cerr << "Usage: npulens-make-sample resources/sample\n";
        return 2;
    }
    try {
        npulens::fixture::sample::writeCaptures(QString::fromLocal8Bit(argv[1]));
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
    return 0;
}
