#pragma once

#include "app/cli/output.h"

namespace npulens {

/// A word after npulens-cli, with its options and its work.
class Command {
public:
    /// `examples` are what follows the name.
    Command(Language language, QString name, Text help, QStringList examples, Formats formats = tableFormats)
        : m_language(language), m_output(language, std::move(formats)), m_name(std::move(name)),
          m_help(std::move(help)), m_examples(std::move(examples)) {}
    virtual ~Command() = default;
    Q_DISABLE_COPY_MOVE(Command)

    void addTo(const Options& program);
    bool isChosen() const { return m_isChosen; }
    /// Whole command lines. With `word`, those of that subcommand.
    QStringList examples(const QString& word = {}) const;
    /// Throws Error and Cancelled.
    virtual ExitStatus run() = 0;

protected:
    virtual void declare(const Options& options) = 0;

    // NOLINTBEGIN(misc-non-private-member-variables-in-classes): every command fills and uses these
    Language m_language;
    Output m_output;
    OpenArguments m_open{.load = {.withAllColumns = false}};
    // NOLINTEND(misc-non-private-member-variables-in-classes)

private:
    QString m_name;
    Text m_help;
    QStringList m_examples;
    bool m_isChosen = false;
};

/// Throws UsageError.
[[noreturn]] void lack(const QString& argument);

// An analysis of the catalog is a command by itself. These have more to them.
std::unique_ptr<Command> infoCommand(Language language);
std::unique_ptr<Command> adviseCommand(Language language);
std::unique_ptr<Command> clusterCommand(Language language);
std::unique_ptr<Command> sqlCommand(Language language);
std::unique_ptr<Command> reportCommand(Language language);
std::unique_ptr<Command> runsCommand(Language language);
std::unique_ptr<Command> traceCommand(Language language);
std::unique_ptr<Command> compareCommand(Language language);
std::unique_ptr<Command> gateCommand(Language language);
std::unique_ptr<Command> suiteCommand(Language language);
std::unique_ptr<Command> digestCommand(Language language);

} // namespace npulens
