#include "widgets/pages/compare/tokens_bar.h"

#include "widgets/state/ui_language.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QRegularExpressionValidator>

namespace npulens {
namespace {

QString identityOfCapture(const std::shared_ptr<const Dataset>& data) {
    if (!data)
        return {};
    const Profile& profile = data->profile();
    return profile.path + '\n' + (profile.run < profile.runs.size() ? profile.runs[profile.run].id : QString());
}

} // namespace

TokensBar::TokensBar(Session& session, std::function<void(const GivenTokens&)> whenChanged)
    : m_whenChanged(std::move(whenChanged)) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 4, 0);
    row->addWidget(withText(new QLabel, Text::tr("Tokens per step")));
    for (const std::size_t side : {0, 1}) {
        QLineEdit* field = m_fields[side] =
            named(new QLineEdit, side == 0 ? "baselineTokens" : "candidateTokens",
                  side == 0 ? Text::tr("Baseline tokens per step") : Text::tr("Candidate tokens per step"));
        keepTranslated(field, [field, side] {
            field->setPlaceholderText(shown(side == 0 ? Text::tr("Baseline") : Text::tr("Candidate")));
            field->setToolTip(shown(Text::tr("For the whole job. Leave it empty to use the capture's count.")));
        });
        field->setValidator(new QRegularExpressionValidator(QRegularExpression("([1-9][0-9]{0,11})?"), field));
        field->setMaximumWidth(fontMetrics().horizontalAdvance('0') * 14);
        connect(field, &QLineEdit::editingFinished, this, &TokensBar::announce);
        row->addWidget(field);
    }
    const auto forgetStale = [this, &session] {
        const std::array captures{identityOfCapture(session.opened().baseline()),
                                  identityOfCapture(session.wholeData())};
        for (const std::size_t side : {0, 1})
            if (!captures[side].isEmpty() && std::exchange(m_captures[side], captures[side]) != captures[side])
                m_fields[side]->clear();
        announce();
    };
    connect(&session.opened(), &OpenProfile::baselineChanged, this, forgetStale);
    connect(&session.opened(), &OpenProfile::loadStateChanged, this, forgetStale);
    for (const std::size_t side : {0, 1})
        m_captures[side] = identityOfCapture(side == 0 ? session.opened().baseline() : session.wholeData());
}

void TokensBar::announce() {
    GivenTokens tokens;
    for (const std::size_t side : {0, 1})
        if (const std::int64_t count = m_fields[side]->text().toLongLong(); count > 0)
            tokens[side] = count;
    if (std::exchange(m_tokens, tokens) != tokens)
        m_whenChanged(tokens);
}

} // namespace npulens
