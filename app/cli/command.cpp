#include "app/cli/command.h"

namespace npulens {

void Command::addTo(const Options& program) {
    const Options options = program.command(qUtf8Printable(m_name), m_help, [this] { m_isChosen = true; });
    options.examples(examples());
    declare(options);
}

QStringList Command::examples(const QString& word) const {
    QStringList lines;
    for (const QString& example : m_examples)
        if (example.startsWith(word))
            lines << "npulens-cli " + m_name + ' ' + example;
    return lines;
}

void lack(const QString& argument) {
    throw UsageError("wrong-usage", {}, Text::tr("%1 is needed.").arg(argument),
                     Text::tr("See %1 --help.").arg(QString("npulens-cli")));
}

} // namespace npulens
