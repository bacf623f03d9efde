#pragma once

#include "core/query/kernel_tests.h"

namespace npulens {

/// Looks for one word in the name, type, core, operator, dtypes, shapes and stack of kernels. A word that spells a
/// dtype also finds that dtype under any other name, and a core is also found by its title. Thread-safe.
class WordSearch {
public:
    WordSearch(const Dataset& data, const QString& word);

    bool finds(KernelRef ref);
    /// In any kernel of the whole job.
    bool findsAnywhere();

private:
    bool finds(const KernelTable& kernels, qsizetype row);
    bool finds(StringId text, bool isFrame);

    const Dataset& m_data;
    QString m_typed;
    TextPart m_word;
    QString m_dtype;
    KnownAnswers m_strings;
    KnownAnswers m_cores;
    KnownAnswers m_dtypes;
    KnownAnswers m_stacks;
};

} // namespace npulens
