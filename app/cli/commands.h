#pragma once

#include "app/command_line.h"
#include "core/flame/flame.h"
#include "core/report/vendor/cluster_output.h"

namespace npulens {

enum class Command { Info, Ops, Advise, Report, Cluster, Flame };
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

    QString clusterFolder;
    vendor::Mode mode = vendor::Mode::All;
    std::optional<vendor::Form> form;
    bool force = false;
    FlameOptions flame;
};

/// Throws Error.
ExitStatus run(const Request& request);

} // namespace npulens
