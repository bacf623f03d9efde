#pragma once

#include "app/command_line.h"
#include "core/analyses/flame/flame.h"
#include "core/gate/gate.h"
#include "core/render/vendor/cluster_output.h"

namespace npulens {

enum class Command {
    Info,
    Ops,
    Advise,
    Report,
    Cluster,
    Flame,
    Compare,
    Gate,
    SuiteList,
    SuitePlan,
    SuiteTable,
    SuiteGate
};
enum class Format { Table, Csv, Json, Markdown, Html };
/// In the order of Format. Only some commands have "html" too.
inline const QStringList formatNames{"table", "csv", "json", "md"};

struct RegressionRequest {
    std::array<OpenArguments, 2> sides; ///< The baseline and the candidate.
    QString standard = "operator";
    QString device;
    std::optional<SpeedLimits> speed;
    OutputOptions outputs;
    QString junit;
    QString suite;
    QString backend;
    QStringList backends;
    std::int64_t tp = 0;
    std::int64_t devices = 0;
    std::optional<QString> worker;
    bool isCuda = false;
};

struct Request {
    Command command = Command::Info;
    Language language = Language::English;
    OpenArguments open;
    std::optional<Format> format;
    QString output; ///< Empty: standard output.
    bool fullPaths = false;

    std::vector<GroupKey> keys{GroupKey::Type};
    std::set<std::string> cores;
    QString search;
    std::optional<std::size_t> top;

    std::optional<Severity> failOn;
    AllowedSpots allowed;

    bool includeSource = false;
    QStringList sourceFolders;

    QString clusterFolder;
    vendor::Mode mode = vendor::Mode::All;
    std::optional<vendor::Form> form;
    bool force = false;
    FlameOptions flame;
    RegressionRequest regression;
};

/// Throws UsageError.
[[noreturn]] void lack(const QString& argument);
void declareFullPaths(const Options& options, Request& request);
/// --allow
void declareAllow(const Options& options, Request& request);
/// --by
void declareKeys(const Options& options, Request& request);

/// A command on one profile. Throws Error.
ExitStatus run(const Request& request);

} // namespace npulens
