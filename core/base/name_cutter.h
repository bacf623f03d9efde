#pragma once

#include <QStringList>

#include <vector>

namespace npulens {

/// Shortens a name so that it can still be told from those beside it. Kernels often share a hundred letters and differ
/// in one, so it keeps the beginning and the places where the name parts from the others.
class NameCutter {
public:
    /// `others` may hold the name itself.
    NameCutter(const QString& name, const QStringList& others);

    /// In at most `length` characters, with "…" for what is left out.
    QString cut(qsizetype length) const;

private:
    QString m_whole;
    QString m_name;                 ///< Without namespaces, unless they are what sets it apart.
    std::vector<qsizetype> m_forks; ///< Where it first differs from each of the others, ascending.
};

/// Each in at most `length` characters, and told from all the others where that length allows.
QStringList cutApart(const QStringList& names, qsizetype length);
/// A C++ name without "void" and its namespaces.
QString withoutNamespaces(QString name);

} // namespace npulens
