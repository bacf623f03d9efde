#include "core/model/stack_tree.h"

#include "core/base/diagnostic.h"

#include <QRegularExpression>

namespace npulens {

StackTree::StackTree() {
    m_nodes.append({});
}

StackId StackTree::pushLocked(StackId caller, StringId frame) {
    StackId& id = m_ids[static_cast<quint64>(caller) << 32 | static_cast<quint64>(frame)];
    if (id == StackId::None)
        id = StackId{m_nodes.append({caller, frame})};
    return id;
}

StackId StackTree::push(StackId caller, StringId frame) {
    const std::scoped_lock lock(m_mutex);
    return pushLocked(caller, frame);
}

StackId StackTree::intern(std::span<const StringId> innermostFirst) {
    requireStackDepth(innermostFirst.size());

    const std::scoped_lock lock(m_mutex);
    StackId stack = StackId::None;
    for (std::size_t depth = innermostFirst.size(); depth-- > 0;)
        stack = pushLocked(stack, innermostFirst[depth]);
    return stack;
}

std::vector<StringId> StackTree::frames(StackId stack) const {
    std::vector<StringId> result;
    for (; stack != StackId::None; stack = caller(stack))
        result.push_back(frame(stack));
    return result;
}

void requireStackDepth(std::size_t frames) {
    constexpr std::int64_t deepest = 4000;
    if (frames > deepest)
        throw Error("limit-exceeded", {}, Text::tr("Calls are nested more than %1 deep.").arg(deepest),
                    Text::tr("Check that this is the file you meant."));
}

Frame Frame::parse(const QString& text) {
    static const QRegularExpression form(R"(^(.*)\((\d{1,9})\): ?(.*)$)");
    const auto match = form.match(text);
    if (!match.hasMatch())
        return {.function = text};
    return {match.captured(1).replace('\\', '/'), match.captured(2).toInt(), match.captured(3)};
}

QString Frame::brief() const {
    return file.isEmpty() ? function : file.section('/', -1) + ':' + QString::number(line) + ' ' + function;
}

} // namespace npulens
