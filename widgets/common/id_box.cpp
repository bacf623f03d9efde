#include "widgets/common/id_box.h"

#include "core/base/format.h"
#include "widgets/state/ui_language.h"

#include <QLineEdit>
#include <QToolTip>

namespace npulens {

IdBox::IdBox(const char* name, const std::function<void(const Ids&)>& choose) {
    setObjectName(name);
    setEditable(true);
    setInsertPolicy(QComboBox::NoInsert);
    setCompleter(nullptr);
    setMinimumContentsLength(12);
    keepTranslated(this, [this] { setToolTip(shown(Text::tr("Choose one, or type several, such as 0,2-5"))); });
    connect(this, &QComboBox::activated, this, [this, choose](int index) {
        choose(itemData(index).isValid() ? Ids{itemData(index).toLongLong()} : Ids());
    });
    connect(lineEdit(), &QLineEdit::editingFinished, this, [this, choose] {
        if (currentText() == m_validText)
            return;
        if (const auto ids = currentText().trimmed().isEmpty() ? Ids() : parseRanges(currentText()))
            choose(*ids);
        else if (findText(currentText()) < 0)
            QToolTip::showText(mapToGlobal(rect().bottomLeft()),
                               shown(Text::tr("Expected: %1.").arg(Text::tr("at most 100,000 numbers, such as 0,2-5"))),
                               this);
        if (findText(currentText()) < 0)
            setEditText(m_validText);
    });
}

void IdBox::setIds(const Ids& all, const Ids& chosen, const Text& everything, const Text& one) {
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
