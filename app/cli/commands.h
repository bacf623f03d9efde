#pragma once

#include "app/command_line.h"

namespace npulens {

enum class Command { Info, Ops, Advise, Report };
enum class Format { Table, Csv, Json, Markdown };

struct Request {
    Command command = Command::Info;
    Language language = Language::English;
    OpenArguments open;
    std::optional<Format> format;
    QString output; ///< Empty: standard output.

    std::vector<GroupKey> keys{GroupKey::Type};
    std::set<std::string> cores;
    QString search;
    std::optional<std::size_t> top;

    std::optional<Severity> failOn;

    bool includeSource = false;
    QStringList sourceFolders;
};

/// Throws Error.
ExitStatus run(const Request& request);

} // namespace npulens
