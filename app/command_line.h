#pragma once

#include "app/terminal.h"
#include "core/advisor/advisor.h"
#include "core/base/diagnostic.h"
#include "core/import/assemble/load_options.h"

#include <functional>
#include <memory>

namespace CLI { // NOLINT(readability-identifier-naming): the library's name
class App;
}

namespace npulens {

enum ExitStatus : int { Done = 0, CheckFailed = 1, WrongUsage = 2, BadInputOrOutput = 3 };

/// What both programs can be told about the profile to open.
struct OpenArguments {
    QString path;
    LoadOptions load;
    std::set<std::int64_t> steps;
    QStringList rules;
    std::optional<CannVersion> cannVersion;
    QStringList skippedRules{};
};

/// The options of a program or of one of its commands, with help and errors in the user's language. Callbacks refuse a
/// value with rejectValue().
class Options {
public:
    using Take = std::function<void(const QString&)>;

    Options(CLI::App& app, Language language);

    Options command(const char* name, const Text& help, const std::function<void()>& whenChosen) const;
    /// A name without dashes is positional.
    void value(const char* name, const QString& placeholder, const Text& help, const Take& take,
               bool required = false) const;
    void repeatable(const char* name, const QString& placeholder, const Text& help, const Take& take) const;
    /// A whole number from 1.
    void count(const char* name, const Text& help, const std::function<void(std::int64_t)>& take) const;
    void pair(const char* name, const QString& placeholder, const Text& help,
              const std::function<void(const QString&, const QString&)>& take) const;
    /// Words between commas or spaces.
    void list(const char* name, const Text& help, const std::function<void(const QStringList&)>& take) const;
    /// Gives the index of the word chosen.
    void choice(const char* name, const QStringList& words, const Text& help,
                const std::function<void(int)>& take) const;
    void flag(const char* name, const Text& help, const std::function<void()>& whenGiven) const;
    /// The words that no option takes, which are otherwise an error.
    void rest(const std::function<void(const QStringList&)>& take) const;
    /// Command lines, at the end of --help.
    void examples(const QStringList& lines) const;
    /// PATH under `names`, and --sample in its place.
    void profile(const char* names, OpenArguments& arguments) const;
    /// `prefix` followed by run, rank and step.
    void scopeOptions(const std::string& prefix, OpenArguments& arguments) const;
    /// Those, and the options that say how to read a profile, such as --source, --step-marker and --rules.
    void openOptions(OpenArguments& arguments) const;

private:
    CLI::App& m_app;
    Language m_language;
};

/// That of --lang, which is needed before parsing to word the help.
std::optional<Language> requestedLanguage(const QStringList& arguments);

/// Declares the options and reads `arguments`. Gives a status if the program should end, as after --help.
std::optional<ExitStatus> parseCommandLine(const char* program, const QStringList& arguments, Language language,
                                           const std::function<void(const Options&)>& declare);

} // namespace npulens
