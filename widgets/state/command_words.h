#pragma once

#include "widgets/state/session.h"

namespace npulens {

/// A part of the window whose numbers npulens-cli can give too.
class HasCommand {
public:
    virtual ~HasCommand() = default;

    /// The arguments. None if there is nothing to show.
    virtual QStringList command() const = 0;
};

QStringList keyNames(const std::vector<GroupKey>& keys);
/// --where, --core and --search.
QStringList kernelOptions(const Filter& filter);
/// What decides how any profile is read and judged. A gate takes no personal rules.
QStringList readingOptions(const Session& session, bool withPersonalRules = true);
/// `verb` on the open profile, for `scope` or else the session's ranks and steps.
QStringList profileCommand(const QString& verb, const Session& session, const std::optional<Filter>& scope = {});
/// The same for the rank with that index, if there is one.
QStringList rankCommand(const QString& verb, const Session& session, std::optional<std::uint32_t> rank);
/// `verb` on the baseline and the open profile.
QStringList comparingCommand(const QString& verb, const Session& session);
/// For bash or zsh; on Windows, for PowerShell.
QString shellLine(const QStringList& arguments);

} // namespace npulens
