#include "core/analyses/parameters.h"

namespace npulens {

void Arguments::set(const Parameter& parameter, const QString& value) {
    using Kind = Parameter::Kind;
    if (parameter.kind == Kind::Choice && !parameter.choices.contains(value.toLower()))
        rejectValue("--" + parameter.name, value, Text::literal(parameter.choices.join(", ")));
    if (parameter.kind == Kind::Count && value.toInt() < 1)
        rejectValue("--" + parameter.name, value, Text::tr("a whole number from 1"));
    if (parameter.kind == Kind::Keys)
        parseGroupKeys(value, "--" + parameter.name);
    if (parameter.check != nullptr)
        parameter.check(value);
    QStringList& values = m_values[parameter.name];
    if (parameter.kind != Kind::List)
        values.clear();
    values << (parameter.kind == Kind::Flag ? QString() : parameter.kind >= Kind::Words ? value : value.toLower());
}

int Arguments::choice(const Parameter& parameter) const {
    return static_cast<int>(std::max<qsizetype>(0, parameter.choices.indexOf(texts(parameter.name).value(0))));
}

std::optional<std::size_t> Arguments::count(const QString& name) const {
    return flag(name) ? std::optional<std::size_t>(texts(name).first().toInt()) : std::nullopt;
}

std::vector<GroupKey> Arguments::keys(const QString& name, const std::vector<GroupKey>& otherwise) const {
    return flag(name) ? parseGroupKeys(texts(name).first()) : otherwise;
}

QStringList Arguments::words() const {
    QStringList words;
    for (auto value = m_values.cbegin(); value != m_values.cend(); ++value)
        for (const QString& each : *value)
            words << "--" + value.key() << each;
    words.removeAll(QString());
    return words;
}

Parameter keysParameter() {
    QStringList names;
    for (const GroupKey key : allGroupKeys)
        names << keyName(key);
    return {"by", Parameter::Kind::Keys, Text::tr("Group by these, in order: %1").arg(names.join(','))};
}

Parameter topParameter() {
    return {"top", Parameter::Kind::Count, Text::tr("Only the first N rows")};
}

} // namespace npulens
