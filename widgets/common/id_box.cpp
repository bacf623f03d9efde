#include "widgets/common/id_box.h"

#include "core/base/format.h"
#include "widgets/state/ui_language.h"

#include <QLineEdit>
#include <QMainWindow>
#include <QStatusBar>

namespace npulens {

IdBox::IdBox(const char* name, const std::function<void(const Ids&)>& choose, Strangers strangers) {
    setObjectName(name);
    setEditable(true);
    setInsertPolicy(QComboBox::NoInsert);
    setCompleter(nullptr);
    setMinimumContentsLength(12);
    // A folder that is dropped here is meant for the window.
    lineEdit()->setAcceptDrops(false);
    keepTranslated(this, [this] { setToolTip(shown(Text::tr("Choose one, or type several, such as 0,2-5"))); });
    connect(this, &QComboBox::activated, this, [this, choose](int index) {
        choose(itemData(index).isValid() ? Ids{itemData(index).toLongLong()} : Ids());
    });
    connect(lineEdit(), &QLineEdit::editingFinished, this, [this, choose, strangers] {
        if (currentText() == m_validText)
            return;
        if (const auto ids = currentText().trimmed().isEmpty() ? Ids() : parseRanges(currentText())) {
            Ids known;
            Ids unknown;
            for (const std::int64_t id : *ids)
                (m_all.contains(id) || strangers == Strangers::PassedOn ? known : unknown).insert(id);
            if (!known.empty() || unknown.empty())
                choose(known);
            if (!unknown.empty())
                tell(Text::tr("The profile does not have %1. It has %2.")
                         .arg(formatRangesBriefly(unknown))
                         .arg(formatRangesBriefly(m_all)));
        } else if (findText(currentText()) < 0) {
            tell(Text::tr("Expected: %1.").arg(Text::tr("at most 100,000 numbers, such as 0,2-5")));
        }
        if (findText(currentText()) < 0)
            setEditText(m_validText);
    });
}

/// In the status bar, since a tooltip would vanish as soon as the Enter key is released.
void IdBox::tell(const Text& message) {
    if (const auto* frame = qobject_cast<QMainWindow*>(window()))
        frame->statusBar()->showMessage(shown(Text::tr("%1: %2").arg(accessibleName()).arg(message)), 15'000);
}

void IdBox::setIds(const Ids& all, const Ids& chosen, const Text& everything, const Text& one) {
    m_all = all;
    clear();
    if (!everything.isEmpty())
        addItem(shown(everything));
    for (const std::int64_t id : all)
        addItem(shown(one.arg(id)), qint64{id});
    if (const int index = chosen.size() == 1 ? findData(qint64{*chosen.begin()}) : -1; index >= 0)
        setCurrentIndex(index);
    else if (!chosen.empty())
        setEditText(formatRanges(chosen));
    m_validText = currentText();
    setEnabled(!all.empty());
    setAccessibleName(shown(one.arg(QString())).simplified());
}

RankBox::RankBox(const char* name) {
    setObjectName(name);
    setSizeAdjustPolicy(QComboBox::AdjustToContents);
    keepTranslated(this, [this] { setAccessibleName(shown(Text::tr("Rank"))); });
}

std::optional<std::uint32_t> RankBox::refill(const Profile& profile, const Filter& filter,
                                             const std::function<bool(const Rank&)>& passes) {
    const QVariant before = currentData();
    clear();
    for (std::uint32_t index = 0; index < profile.ranks.size(); ++index)
        if (const Rank& rank = profile.ranks[index]; filter.hasRank(rank.id) && passes(rank))
            addItem(shown(Text::tr("Rank %1").arg(rank.id)), index);
    setCurrentIndex(std::max(0, findData(before)));
    setVisible(count() > 0);
    return chosen();
}

std::optional<std::uint32_t> RankBox::chosen() const {
    return count() > 0 ? std::optional(currentData().toUInt()) : std::nullopt;
}

} // namespace npulens
