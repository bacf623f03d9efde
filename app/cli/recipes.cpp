#include "app/cli/recipes.h"

#include "app/cli/command.h"
#include "core/catalog/catalog.h"

#include <QDir>

#include <algorithm>

namespace npulens {
namespace {

struct Recipe {
    QString name;
    QString command;  ///< Ours for the same question, with its options.
    QString csvTable; ///< Where the answer is not in the command's first table.
    bool isReadByInsight = false;
};

const std::vector<Recipe>& recipes() {
    static const std::vector<Recipe> all{
        {"calibrate_npu_gpu", "compare --by module"},
        {"cann_api_sum", "host", "runtime"},
        {"cluster_time_compare_summary", "compare", "ranks"},
        {"cluster_time_summary", "steps"},
        {"communication_bottleneck", "path", "waits"},
        {"communication_group_map", "cluster --table groups", {}, true},
        {"communication_matrix_sum", "cluster --table links", {}, true},
        {"communication_time_sum", "cluster --table communication", {}, true},
        {"computational_op_masking", "overlap"},
        {"compute_op_sum", "ops --by type,core,rank --where class!=communication"},
        {"ep_load_balance", "experts"},
        {"export_summary", "kernels"},
        {"free_analysis", "idle"},
        {"freq_analysis", "advise"},
        {"hccl_sum", "collectives"},
        {"module_statistic", "ops --by module,phase,op"},
        {"mstx2commop", "ops --by name,shape,rank --where class=communication", {}, true},
        {"mstx_sum", "ranges"},
        {"operator_mfu", "efficiency", "matrix_kernels"},
        {"p2p_pairing", "pipeline", {}, true},
        {"pp_chart", "pipeline", {}, true},
        {"slow_link", "collectives --verdict", "slow_transfers"},
        {"slow_rank", "collectives --verdict", "late_ranks"},
    };
    return all;
}

/// The words after `cluster`, from which options are taken out.
class Words {
public:
    explicit Words(QStringList words) : m_words(std::move(words)) {}

    /// The value of an option that has these names, as in "-m X", "-mX", "--mode X" or "--mode=X".
    std::optional<QString> take(const QStringList& names) {
        for (qsizetype index = 0; index < m_words.size(); ++index) {
            for (const QString& name : names) {
                const QString joined = name.startsWith("--") ? name + '=' : name;
                if (m_words[index] == name && index + 1 < m_words.size()) {
                    m_words.removeAt(index);
                    return m_words.takeAt(index);
                }
                if (m_words[index] != name && m_words[index].startsWith(joined))
                    return m_words.takeAt(index).sliced(joined.size());
            }
        }
        return std::nullopt;
    }
    std::optional<QString> valueOf(const QStringList& names) const { return Words(m_words).take(names); }
    bool takeFlag(const QString& name) { return m_words.removeAll(name) > 0; }
    void add(const QStringList& words) { m_words += words; }
    /// What the user gave wins.
    void addDefault(const QString& name, const QString& value) {
        if (!valueOf({name}))
            add({name, value});
    }
    const QStringList& all() const { return m_words; }

private:
    QStringList m_words;
};

bool takesTop(const QString& command) {
    const auto analysis = std::ranges::find(catalog(), command, &Analysis::id);
    return command == "compare" ||
           (analysis != catalog().end() && std::ranges::count(analysis->parameters, "top", &Parameter::name) > 0);
}

/// Gives msprof-analyze's options our names. Returns those that mean nothing here.
QStringList renameOptions(Words& words, bool hasTop) {
    for (const char* name : {"--rank_list", "--rank_id"})
        if (const auto ranks = words.take({name}); ranks && *ranks != "all")
            words.add({"--rank", *ranks});
    if (const auto step = words.take({"--step_id"}); step && *step != "-1")
        words.add({"--step", *step});
    if (const auto count = hasTop ? words.take({"--top_num"}) : std::nullopt)
        words.add({"--top", *count});
    if (words.takeFlag("--agent"))
        words.addDefault("--format", "json");
    QStringList sizes;
    for (const QString dimension : {"tp", "dp", "pp"})
        if (const auto size = words.take({"--" + dimension}))
            sizes << dimension + '=' + *size;
    if (!sizes.isEmpty())
        words.add({"--layout", sizes.join(',')});

    QStringList unused;
    for (const char* name : {"--top_num", "--parallel_mode", "--parallel_types", "--fuzzy_threshold"})
        if (words.take({name}))
            unused << name;
    for (const char* name : {"--exclude_op_name", "--dump_intermediate_results"})
        if (words.takeFlag(name))
            unused << name;
    return unused;
}

QString takeBaseline(Words& words) {
    const std::optional<QString> baseline = words.take({"--bp", "-bp", "--baseline_profiling_path"});
    if (!baseline)
        lack("--bp BASELINE");
    if (baseline->endsWith(".sqlite") || baseline->endsWith(".nsys-rep"))
        throw UsageError("wrong-usage", *baseline, Text::tr("Nsight Systems exports are not supported."),
                         Text::tr("Capture the GPU with torch.profiler and with_stack=True, and give that trace."));
    return *baseline;
}

/// Turns --export_type and -o DIR into a format and a file. Returns the folder, if one was given.
QString chooseOutput(const Recipe& recipe, Words& words) {
    if (const std::optional<QString> type = words.take({"--export_type"})) {
        if (*type == "db" && recipe.isReadByInsight)
            lack("-o DIR");
        if (*type != "db" && *type != "text" && *type != "notebook")
            rejectValue("--export_type", *type, Text::literal("db, text, notebook"));
        if (*type == "db")
            throw UsageError("wrong-usage", {}, Text::tr("%1 writes no database here.").arg(recipe.name),
                             Text::tr("Use --export_type text, --format json, or -o FILE.xlsx."));
        words.addDefault("--format", *type == "text" ? "csv" : "html");
    }
    const QString format = words.valueOf({"--format"}).value_or(QString()).toLower();
    QString target = words.take({"-o", "--output", "--output_path"}).value_or(QString());
    QString folder;
    if (!target.isEmpty() && namesFolder(target)) {
        // A workbook holds every table, but not every kernel of a large job.
        const QString usual = recipe.command == "kernels" ? "csv" : "xlsx";
        folder = target;
        target = QDir(folder).filePath(recipe.name + '.' +
                                       (format.isEmpty() ? usual : QString(format).replace("table", "txt")));
    }
    if (!target.isEmpty())
        words.add({"-o", target});
    if (!recipe.csvTable.isEmpty() && (format == "csv" || (format.isEmpty() && formatOfEnding(target) == Format::Csv)))
        words.addDefault("--table", recipe.csvTable);
    return folder;
}

OwnCommandLine asAnalysis(const Recipe& recipe, Words words) {
    QStringList usual = recipe.command.split(' ');
    OwnCommandLine line{{usual.takeFirst()}};
    const bool compares = line.arguments.front() == "compare";
    const QString shown = "npulens-cli " + line.arguments.front() + (compares ? " BASELINE PATH " : " PATH ");
    line.notes.push_back(
        {.level = Diagnostic::Level::Note,
         .cause = Text::tr("For %1, NPU Lens runs \"%2\".").arg(recipe.name).arg((shown + usual.join(' ')).trimmed()),
         .nextStep =
             recipe.isReadByInsight ? Text::tr("Add -o DIR to write its tables for MindStudio Insight.") : Text()});
    if (compares && !words.all().contains("--help") && !words.all().contains("-h"))
        line.arguments << takeBaseline(words);
    if (const std::optional<QString> path = words.take({"-d", "--profiling_path"}))
        line.arguments << *path;
    for (const char* name : {"--force", "--data_simplification"})
        words.takeFlag(name);
    line.folder = chooseOutput(recipe, words);
    Words defaults(usual);
    for (const char* name : {"--by", "--table"})
        if (const std::optional<QString> value = defaults.take({name}))
            words.addDefault(name, *value);
    line.arguments += words.all() + defaults.all();
    return line;
}

} // namespace

QStringList clusterModeNames() {
    QStringList names{"all", "communication_time", "communication_matrix"};
    for (const Recipe& recipe : recipes())
        names << recipe.name;
    return names;
}

bool namesFolder(const QString& path) {
    // A folder's name may have a dot too, so only the endings of documents make it a file.
    static const QStringList documents{"txt", "log", "pdf", "png", "jpg", "xls", "doc", "docx", "tsv", "xml"};
    const QFileInfo target(path);
    return target.isDir() || !(formatOfEnding(path) || documents.contains(target.suffix(), Qt::CaseInsensitive));
}

OwnCommandLine resolveRecipe(const QStringList& arguments) {
    Words words(arguments.mid(1));
    const std::optional<QString> language = words.take({"--lang"});
    if (words.all().value(0) != "cluster")
        return {arguments};
    words = Words(words.all().mid(1));
    const QString name = words.take({"-m", "--mode"}).value_or(QString()).toLower();
    const auto recipe = std::ranges::find(recipes(), name, &Recipe::name);
    if (recipe == recipes().end())
        return {arguments};
    if (language)
        words.add({"--lang", *language});

    const std::optional<QString> target = words.valueOf({"-o", "--output", "--output_path"});
    const bool writes = recipe->isReadByInsight && target && namesFolder(*target);
    const QStringList unused = renameOptions(words, !writes && takesTop(recipe->command.section(' ', 0, 0)));
    if (const auto type = writes ? words.take({"--export_type"}) : std::nullopt) {
        if (*type != "db" && *type != "text")
            rejectValue("--export_type", *type, Text::literal("db, text"));
        words.add({"--write", *type});
    }
    OwnCommandLine line =
        writes ? OwnCommandLine{QStringList{"cluster", "-m", name} + words.all()} : asAnalysis(*recipe, words);
    line.arguments.prepend(arguments.front());
    if (!unused.isEmpty())
        line.notes.push_back({.level = Diagnostic::Level::Note,
                              .cause = Text::tr("These options have no effect here: %1.").arg(unused.join(", "))});
    return line;
}

} // namespace npulens
