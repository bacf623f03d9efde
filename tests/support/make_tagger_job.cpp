#include "tests/support/tagger_job.h"

#include <iostream>

int main(int argc, char** argv) {
    if (argc != 2) {
        std::cerr << "Usage: npulens-make-tagger-job FOLDER\n";
        return 2;
    }
    try {
        npulens::fixture::writeTaggerJob(QString::fromLocal8Bit(argv[1]));
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
    return 0;
}
