#include "widgets/pages/timeline/timeline_view.h"

#include "core/base/format.h"
#include "widgets/common/controls.h"
#include "widgets/pages/timeline/timeline_flags.h"
#include "widgets/state/ui_language.h"

#include <QApplication>
#include <QKeyEvent>
#include <QMenu>
#include <QPushButton>

// What the user can do to TimelineView's lanes and flags, by key, by menu and by dragging.
namespace npulens {

void TimelineView::makeMenus() {
    const auto add = [this](const char* name, const Text& title, int place, void (TimelineView::*fill)(QMenu&)) {
        QPushButton* button = makeButton(name, title, [] {});
        auto* menu = new QMenu(button);
        connect(menu, &QMenu::aboutToShow, this, [this, menu, fill] {
            menu->clear();
            (this->*fill)(*menu);
        });
        connect(menu, &QMenu::aboutToHide, this, [this] { setFocus(); });
        button->setMenu(menu);
        button->setParent(this);
        const int width = contentRect().left() / 2 - 6;
        button->setGeometry(4 + place * (width + 4), 10, width, contentRect().top() - 20);
        return menu;
    };
    m_laneMenu = add("laneMenu", Text::tr("Lanes"), 0, &TimelineView::fillLaneMenu);
    add("flagMenu", Text::tr("Flags"), 1, &TimelineView::fillFlagMenu);
}

const LaneEntry* TimelineView::currentEntry() const {
    const auto found =
        std::ranges::find_if(m_entries, [this](const LaneEntry& entry) { return entry.id == m_current; });
    return found == m_entries.end() ? nullptr : &*found;
}

std::vector<LaneEntry> TimelineView::everyEntry() const {
    return m_data ? allLanes(m_data->profile(), m_ranks, m_choices, UiLanguage::current()) : std::vector<LaneEntry>();
}

std::vector<LaneChoices::Id> TimelineView::namesakesOf(const LaneChoices::Id& id) const {
    const std::vector<LaneEntry> all = everyEntry();
    const auto own = std::ranges::find(all, id, &LaneEntry::id);
    std::vector<LaneChoices::Id> ids;
    for (const LaneEntry& entry : all)
        if (entry.id == id || (id.second && entry.id.first != id.first && entry.title == own->title &&
                               entry.id.second && entry.id.second->family == id.second->family))
            ids.push_back(entry.id);
    return ids;
}

void TimelineView::pin(const std::vector<LaneChoices::Id>& ids, bool pins) {
    for (const LaneChoices::Id& id : ids) {
        std::erase(m_choices.pinned, id);
        if (pins)
            m_choices.pinned.push_back(id);
    }
    relist();
}

void TimelineView::hideLanes(const std::vector<LaneChoices::Id>& ids) {
    const auto place = currentEntry() - m_entries.data();
    m_choices.hidden.insert(ids.begin(), ids.end());
    relist();
    if (m_selection && entryOf(*m_selection) == nullptr)
        select(std::nullopt);
    if (!m_entries.empty())
        m_current = m_entries[std::min(place, std::ssize(m_entries) - 1)].id;
}

void TimelineView::stepCurrent(int by) {
    if (m_entries.empty())
        return;
    const LaneEntry* entry = currentEntry();
    const LaneEntry& next = m_entries[entry == nullptr ? 0
                                                       : std::clamp<std::ptrdiff_t>(entry - m_entries.data() + by, 0,
                                                                                    std::ssize(m_entries) - 1)];
    m_current = next.id;
    scrollTo(next, titleRect(next));
}

const LaneEntry* TimelineView::siblingAt(const LaneEntry& moved, const LaneEntry* near) const {
    while (near != nullptr && !(near->isPinned == moved.isPinned && (moved.isPinned || near->parent == moved.parent))) {
        const auto parent =
            std::ranges::find_if(m_entries, [near](const LaneEntry& entry) { return entry.id == near->parent; });
        near = parent == m_entries.end() || near->isPinned ? nullptr : &*parent;
    }
    return near != &moved ? near : nullptr;
}

void TimelineView::moveCurrent(int by) {
    const LaneEntry& moved = *currentEntry();
    for (auto at = &moved - m_entries.data() + by; at >= 0 && at < std::ssize(m_entries); at += by) {
        if (const LaneEntry* target = siblingAt(moved, &m_entries[at])) {
            moveLane(everyEntry(), moved, *target, m_choices);
            relist();
            stepCurrent(0);
            return;
        }
    }
}

std::vector<TimelineView::Command> TimelineView::laneCommands() {
    const LaneEntry* entry = currentEntry();
    const bool hasEntry = entry != nullptr;
    const bool isLane = hasEntry && entry->lane;
    const bool pins = !hasEntry || !entry->isPinned;
    const bool hasPeers = m_ranks.size() > 1;
    const LaneChoices::Id id = hasEntry ? entry->id : LaneChoices::Id();
    const bool isBrief = m_choices.isBrief(m_ranks.size());
    return {{Text::tr("Choose the lane above"), Qt::CTRL | Qt::Key_Up, true, [this] { stepCurrent(-1); }},
            {Text::tr("Choose the lane below"), Qt::CTRL | Qt::Key_Down, true, [this] { stepCurrent(1); }},
            {Text::tr("Move up"), Qt::CTRL | Qt::SHIFT | Qt::Key_Up, hasEntry, [this] { moveCurrent(-1); }},
            {Text::tr("Move down"), Qt::CTRL | Qt::SHIFT | Qt::Key_Down, hasEntry, [this] { moveCurrent(1); }},
            {hasEntry && entry->isFolded ? Text::tr("Unfold") : Text::tr("Fold"), Qt::Key_Space,
             hasEntry && entry->canFold, [this, id] { toggleFold(id); }},
            {pins ? Text::tr("Pin") : Text::tr("Unpin"), Qt::Key_P, isLane, [this, id, pins] { pin({id}, pins); }},
            {pins ? Text::tr("Pin on all ranks") : Text::tr("Unpin on all ranks"), Qt::SHIFT | Qt::Key_P,
             isLane && hasPeers, [this, id, pins] { pin(namesakesOf(id), pins); }},
            {Text::tr("Hide"), Qt::Key_H, hasEntry, [this, id] { hideLanes({id}); }},
            {Text::tr("Hide on all ranks"), Qt::SHIFT | Qt::Key_H, hasEntry && hasPeers,
             [this, id] { hideLanes(namesakesOf(id)); }},
            {Text::tr("Show the hidden lanes"), Qt::Key_U, !m_choices.hidden.empty(),
             [this] {
                 m_choices.hidden.clear();
                 relist();
             }},
            {isBrief ? Text::tr("Show every lane") : Text::tr("Show only phases and kernels"), Qt::Key_C, true,
             [this, isBrief] {
                 m_choices.brief = !isBrief;
                 relist();
             }},
            {Text::tr("Reset the lanes"), Qt::SHIFT | Qt::Key_U, true, [this] {
                 m_choices = {.filter = m_choices.filter, .needed = m_choices.needed};
                 relist();
             }}};
}

std::vector<TimelineView::Command> TimelineView::flagCommands() {
    const bool hasRanks = !m_ranks.empty();
    return {{Text::tr("Add a flag"), Qt::Key_B, hasRanks, [this] { addFlag(placeForFlag()); }},
            {Text::tr("Previous flag"), Qt::Key_BracketLeft, hasRanks, [this] { m_flags->step(false); }},
            {Text::tr("Next flag"), Qt::Key_BracketRight, hasRanks, [this] { m_flags->step(true); }},
            {Text::tr("Remove the flag"), Qt::Key_Delete, hasRanks, [this] { m_flags->removeCurrent(); }}};
}

TimeRange TimelineView::placeForFlag() const {
    if (measured())
        return *measured();
    const QPoint pointer = mapFromGlobal(QCursor::pos());
    const int x = underMouse() && contentRect().contains(pointer) ? pointer.x() : contentRect().center().x();
    const Ns time = m_selection ? spanOf(*m_selection).start : scale().timeAt(x - contentRect().left());
    return {time, time};
}

void TimelineView::addFlag(TimeRange span) {
    m_flags->add(m_data->profile().ranks[m_ranks[m_selection ? m_selection->shown : 0].index].id, span);
}

void TimelineView::addCommands(QMenu& menu, const std::vector<Command>& commands) {
    for (const Command& command : commands)
        menu.addAction(shown(command.title) + '\t' + QKeySequence(command.keys).toString(QKeySequence::NativeText),
                       this, command.act)
            ->setEnabled(command.isEnabled);
}

void TimelineView::fillLaneMenu(QMenu& menu) {
    addCommands(menu, laneCommands());
    menu.addSeparator();
    for (const LaneEntry& entry : everyEntry()) {
        if (!m_choices.hidden.contains(entry.id))
            continue;
        const Text rank = Text::tr("Rank %1").arg(m_data->profile().ranks[entry.id.first].id);
        const Text title =
            Text::list({m_ranks.size() > 1 && entry.parent ? rank : Text(), Text::literal(elided(entry.title, 60))});
        menu.addAction(shown(Text::tr("Show %1").arg(title)).replace('&', "&&"), this, [this, id = entry.id] {
            m_choices.hidden.erase(id);
            relist();
        });
    }
}

void TimelineView::fillFlagMenu(QMenu& menu) {
    addCommands(menu, flagCommands());
    m_flags->fill(menu);
}

void TimelineView::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    // Many keyboards reach the brackets only with a modifier.
    const bool isBracket = key == Qt::Key_BracketLeft || key == Qt::Key_BracketRight;
    const QKeyCombination keys(isBracket ? Qt::NoModifier : event->modifiers() & ~Qt::KeypadModifier,
                               static_cast<Qt::Key>(key));
    for (const std::vector<Command>& commands : {laneCommands(), flagCommands()}) {
        if (const auto command = std::ranges::find(commands, keys, &Command::keys); command != commands.end()) {
            if (command->isEnabled)
                command->act();
            return;
        }
    }
    if (key == Qt::Key_Menu) {
        m_laneMenu->popup(mapToGlobal(contentRect().topLeft()));
    } else if (key >= Qt::Key_Left && key <= Qt::Key_Down && !event->modifiers().testFlag(Qt::AltModifier)) {
        if (const auto next = neighbour(key))
            goTo(*next);
    } else {
        TimeCanvas::keyPressEvent(event);
    }
}

void TimelineView::mousePressEvent(QMouseEvent* event) {
    const QPoint point = event->pos();
    const LaneEntry* entry =
        point.x() < contentRect().left() && point.y() >= contentRect().top() ? entryAt(point.y()) : nullptr;
    m_titleDrag.reset();
    if (entry != nullptr) {
        m_current = entry->id;
        update();
        if (event->button() == Qt::RightButton) {
            m_laneMenu->popup(event->globalPosition().toPoint());
            return;
        }
        m_titleDrag = TitleDrag{point.y(), std::nullopt};
    }
    TimeCanvas::mousePressEvent(event);
}

void TimelineView::mouseMoveEvent(QMouseEvent* event) {
    const int y = event->pos().y();
    if (m_titleDrag && (m_titleDrag->now || std::abs(y - m_titleDrag->from) >= QApplication::startDragDistance())) {
        m_titleDrag->now = y;
        update();
    }
    TimeCanvas::mouseMoveEvent(event);
}

const LaneEntry* TimelineView::dropTarget() const {
    const LaneEntry* moved = m_titleDrag && m_titleDrag->now ? currentEntry() : nullptr;
    return moved != nullptr ? siblingAt(*moved, entryAt(*m_titleDrag->now)) : nullptr;
}

void TimelineView::mouseReleaseEvent(QMouseEvent* event) {
    if (const LaneEntry* target = dropTarget())
        moveLane(everyEntry(), *currentEntry(), *target, m_choices);
    if (const auto drag = std::exchange(m_titleDrag, std::nullopt); drag && drag->now)
        relist();
    else
        TimeCanvas::mouseReleaseEvent(event);
}

void TimelineView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (!rulerRect().contains(event->pos()) || m_ranks.empty()) {
        mousePressEvent(event);
    } else if (!m_flags->renameAt(event->pos())) {
        const Ns time = scale().timeAt(event->pos().x() - contentRect().left());
        addFlag({time, time});
    }
}

} // namespace npulens
