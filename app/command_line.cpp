#include "app/command_line.h"

#include "core/base/format.h"
#include "core/base/parallel.h"
#include "core/derive/cluster/rank_grid.h"
#include "core/derive/work/peak.h"
#include "core/render/text_wrap.h"
#include "core/workflows/notebook_use.h"

#include <CLI/CLI.hpp>

#include <iostream>
#include <sstream>

namespace npulens {
namespace {

Text explain(const CLI::ParseError& error, const CLI::App& app) {
    const QString detail = QString::fromUtf8(error.what());
    const QString option = detail.section(' ', 0, 0).remove(':');
    if (const std::vector<std::string> extras = app.remaining(true); !extras.empty())
        return Text::tr("\"%1\" is not understood.").arg(QString::fromStdString(extras.front()));
    if (error.get_name() == "RequiredError")
        return detail.contains("subcommand") ? Text::tr("A command is needed.") : Text::tr("%1 is needed.").arg(option);
    if (error.get_name() == "ArgumentMismatch")
        return Text::tr("%1 was given the wrong number of values.").arg(option);
    return Text::literal(detail);
}

/// Wraps each explanation in its own column. The examples stay whole, so that they can be copied.
QString wrappedHelp(const QString& help, int column) {
    static const QRegularExpression entry(R"(^(  (?:\S.*?)? {2,}|  \S.{32} )(\S.*)$)");
    const int width = textWidth();
    // A narrow terminal has no room for two columns.
    const int indent = width >= 2 * column ? column : 6;
    QStringList lines;
    for (const QString& line : help.split('\n')) {
        const QRegularExpressionMatch match = entry.match(line);
        if (line.startsWith("  npulens") || (line.startsWith(' ') && !match.hasMatch()))
            lines << line;
        else if (match.hasMatch())
            lines += wrappedProse(match.captured(2), width, match.captured(1), indent);
        else
            lines += wrappedProse(line, width);
    }
    return lines.join('\n');
}

} // namespace

Options::Options(CLI::App& app, Language language) : m_app(app), m_language(language) {
    const std::string group = Text::tr("Options").in(language).toStdString();
    app.option_defaults()->group(group);
    app.set_help_flag("-h,--help", Text::tr("Show this help").in(language).toStdString())->group(group);
    value("--lang", "en|zh", Text::tr("Language; by default the system's"), [](const QString& name) {
        if (!parseLanguage(name))
            rejectValue("--lang", name, Text::literal("en, zh"));
    });
}

Options Options::command(const char* name, const Text& help, const std::function<void()>& whenChosen) const {
    m_app.require_subcommand(1);
    return {*m_app.add_subcommand(name, help.in(m_language).toStdString())
                 ->group(Text::tr("Commands").in(m_language).toStdString())
                 ->callback(whenChosen),
            m_language};
}

void Options::value(const char* name, const QString& placeholder, const Text& help, const Take& take,
                    bool required) const {
    m_app
        .add_option_function<std::string>(
            name, [take](const std::string& text) { take(QString::fromStdString(text)); },
            help.in(m_language).toStdString())
        ->type_name(placeholder.toStdString())
        ->required(required);
}

void Options::repeatable(const char* name, const QString& placeholder, const Text& help, const Take& take) const {
    const auto takeAll = [take](const CLI::results_t& texts) {
        for (const std::string& text : texts)
            take(QString::fromStdString(text));
        return true;
    };
    m_app.add_option(name, CLI::callback_t(takeAll), help.in(m_language).toStdString())
        ->type_name(placeholder.toStdString())
        ->take_all();
}

void Options::choice(const char* name, const QStringList& words, const Text& help,
                     const std::function<void(int)>& take) const {
    value(name, words.join('|'), help, [=](const QString& word) {
        if (!words.contains(word.toLower()))
            rejectValue(name, word, Text::literal(words.join(", ")));
        take(static_cast<int>(words.indexOf(word.toLower())));
    });
}

void Options::flag(const char* name, const Text& help, const std::function<void()>& whenGiven) const {
    m_app.add_flag_callback(name, whenGiven, help.in(m_language).toStdString());
}

void Options::count(const char* name, const Text& help, const std::function<void(std::int64_t)>& take) const {
    value(name, "N", help, [name, take](const QString& text) {
        if (text.toInt() < 1)
            rejectValue(name, text, Text::tr("a whole number from 1"));
        take(text.toInt());
    });
}

void Options::pair(const char* name, const QString& placeholder, const Text& help,
                   const std::function<void(const QString&, const QString&)>& take) const {
    const auto takeBoth = [name, take](const CLI::results_t& texts) {
        // An unset variable of the shell must not switch a check off.
        if (texts.at(0).empty() || texts.at(1).empty())
            rejectValue(name, {}, Text::tr("two paths"));
        take(QString::fromStdString(texts.at(0)), QString::fromStdString(texts.at(1)));
        return true;
    };
    m_app.add_option(name, CLI::callback_t(takeBoth), help.in(m_language).toStdString())
        ->type_name(placeholder.toStdString())
        ->expected(2);
}

void Options::list(const char* name, const Text& help, const std::function<void(const QStringList&)>& take) const {
    const auto takeAll = [take](const CLI::results_t& texts) {
        QStringList words;
        for (const std::string& text : texts)
            words += QString::fromStdString(text).replace(',', ' ').split(' ', Qt::SkipEmptyParts);
        take(words);
        return true;
    };
    m_app.add_option(name, CLI::callback_t(takeAll), help.in(m_language).toStdString())
        ->type_name("LIST")
        ->expected(1, -1)
        ->allow_extra_args();
}

void Options::rest(const std::function<void(const QStringList&)>& take) const {
    m_app.allow_extras()->parse_complete_callback([&app = m_app, take] {
        QStringList words;
        for (const std::string& word : app.remaining())
            words << QString::fromStdString(word);
        words.removeAll("--");
        take(words);
    });
}

void Options::examples(const QStringList& lines) const {
    // As a function, because commands would inherit a plain text.
    m_app.footer(
        [text = (Text::tr("Examples").in(m_language) + ":\n  " + lines.join("\n  ")).toStdString()] { return text; });
}

void Options::profile(const char* names, OpenArguments& arguments) const {
    value(names, names == QLatin1String("PATH") ? "" : "PATH",
          Text::tr("A profile: a folder at any level, an archive, or one file"),
          [&arguments](const QString& path) { arguments.path = path; });
    flag("--sample", Text::tr("Open the synthetic sample"), [&arguments] {
        if (arguments.path.isEmpty())
            arguments.path = samplePath;
    });
}

void Options::scopeOptions(const std::string& prefix, OpenArguments& arguments) const {
    arguments.load.runsLabelled = [language = m_language](const QString& label) {
        Diagnostics problems;
        const RunNotes notes = notesOrNone(problems);
        for (const Diagnostic& problem : problems)
            printDiagnostic(problem, Text::tr("warning"), language);
        return runsLabelled(label, notes);
    };
    value((prefix + "run").c_str(), "RUN", Text::tr("A run's id, label, number (1 is the newest) or part of its name"),
          [&arguments](const QString& run) { arguments.load.run = run; });
    for (const bool ofRanks : {true, false}) {
        const std::string name = prefix + (ofRanks ? "rank" : "step");
        // Repeats of the option are read as one list, and so share its limit.
        const auto takeAll = [name, &numbers =
                                        ofRanks ? arguments.load.ranks : arguments.steps](const CLI::results_t& texts) {
            const QString list = QString::fromStdString(CLI::detail::join(texts, ","));
            auto parsed = parseRanges(list);
            if (!parsed)
                rejectValue(QString::fromStdString(name), list, Text::tr("at most 100,000 numbers, such as 0,2-5"));
            numbers.merge(*parsed);
            return true;
        };
        const Text help = ofRanks ? Text::tr("Only these ranks, such as 0,2-5") : Text::tr("Only these steps");
        m_app.add_option(name, CLI::callback_t(takeAll), help.in(m_language).toStdString())
            ->type_name("LIST")
            ->take_all();
    }
}

void Options::openOptions(OpenArguments& arguments) const {
    LoadOptions& load = arguments.load;
    scopeOptions("--", arguments);
    choice("--source", {"auto", "text", "db"}, Text::tr("Read only the text export, or only the database"),
           [&load](int index) { load.source = static_cast<Source>(index); });
    count("--jobs", Text::tr("Threads to use; by default one per core"),
          [](std::int64_t jobs) { setWorkerCount(static_cast<int>(std::min<std::int64_t>(jobs, 1024))); });
    value("--step-marker", "NAME",
          Text::tr("Mark steps by a host operator, Python function or MSTX range: its name, a prefix or a pattern"),
          [&load](const QString& name) { load.trace.stepMarker = name; });
    value("--layout", "SIZES",
          Text::tr("Parallel sizes, if the job does not declare them, innermost first: tp=2,dp=4,pp=2"),
          [&load](const QString& text) { load.givenLayout = parseLayout(text); });
    value("--graph-capture", "PATH",
          Text::tr("A profile of the graph capture, which supplies operators, shapes and stacks for replayed kernels"),
          [&load](const QString& path) {
              if (path.isEmpty())
                  rejectValue("--graph-capture", path, Text::tr("a path"));
              load.graphCapture = path;
          });
    value("--chip", "NAME", Text::tr("Use the peak of this chip, such as 910B2 or H100, instead of the detected one"),
          [&load](const QString& name) { load.givenPeak.chip = name.trimmed(); });
    value("--peak-tflops", "N", Text::tr("The 16-bit peak of one rank in TFLOP/s, instead of the detected one"),
          [&load](const QString& text) {
              load.givenPeak.teraflops = parseTeraflops(text);
              if (!load.givenPeak.teraflops)
                  rejectValue("--peak-tflops", text,
                              Text::tr("a number of TFLOP/s from 0.001 to 1000000, such as 353.9"));
          });
    repeatable("--rules", "PATH", Text::tr("A rule file or folder that adds to or overrides the built-in rules"),
               [&arguments](const QString& path) { arguments.rules << path; });
    repeatable("--skip-rules", "FILE", Text::tr("A rule file to leave out, such as a personal one"),
               [&arguments](const QString& path) { arguments.skippedRules << path; });
    value("--cann-version", "V", Text::tr("The CANN version, instead of the one that the capture records"),
          [&arguments](const QString& text) {
              arguments.cannVersion = CannVersion::parse(text);
              if (!arguments.cannVersion)
                  rejectValue("--cann-version", text, Text::tr("a version such as 8.0.RC1"));
          });
}

std::optional<Language> requestedLanguage(const QStringList& arguments) {
    for (qsizetype index = 1; index < arguments.size(); ++index) {
        if (arguments[index].startsWith("--lang="))
            return parseLanguage(arguments[index].section('=', 1));
        if (arguments[index] == "--lang")
            return parseLanguage(arguments.value(index + 1));
    }
    return std::nullopt;
}

std::optional<ExitStatus> parseCommandLine(const char* program, const QStringList& arguments, Language language,
                                           const std::function<void(const Options&)>& declare) {
    const auto words = [language](const Text& text) { return text.in(language).toStdString(); };
    CLI::App app(words(Text::tr("NPU Lens shows where an Ascend NPU job spends its time, and what to change.")),
                 program);
    constexpr int helpColumn = 36;
    app.get_formatter()->column_width(helpColumn);
    app.get_formatter()->label("Usage", words(Text::tr("Usage")));
    app.get_formatter()->label("Positionals", words(Text::tr("Arguments")));
    app.get_formatter()->label("REQUIRED", words(Text::tr("(required)")));
    app.get_formatter()->label("OPTIONS", words(Text::tr("Options")));
    app.get_formatter()->label("SUBCOMMAND", words(Text::tr("Command")));
    declare(Options(app, language));
    app.set_version_flag("--version", std::string(program) + " " NPULENS_VERSION, words(Text::tr("Show the version")));

    std::vector<std::string> reversed;
    for (qsizetype index = arguments.size() - 1; index > 0; --index)
        reversed.push_back(arguments[index].toStdString());
    try {
        app.parse(reversed);
        return std::nullopt;
    } catch (const CLI::Success& request) {
        std::ostringstream help;
        app.exit(request, help);
        std::cout << wrappedHelp(QString::fromStdString(help.str()), helpColumn).toStdString();
        return Done;
    } catch (const CLI::ParseError& error) {
        printDiagnostic({.cause = explain(error, app), .nextStep = Text::tr("See %1 --help.").arg(QString(program))},
                        Text::tr("error"), language);
    } catch (const UsageError& error) {
        printDiagnostic(error.diagnostic(), Text::tr("error"), language);
    }
    return WrongUsage;
}

} // namespace npulens
