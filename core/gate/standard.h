#pragma once

#include <QMap>
#include <QStringList>

#include <array>
#include <optional>

namespace npulens {

struct SpeedLimits {
    double eachCase = 0;
    double mean = 0;
};

struct StepLimits {
    double ratio = 0;
    double spreadErrors = 0;
    double spreadShare = 0;
    double unknownSpread = 0;
};

struct AccuracyLimits {
    double tolerance = 0;
    double shareBeyond = 0;
    double cap = 0;
};

inline const QStringList operatorClassNames{"key", "not_key", "DSA"};
inline const QStringList builtInStandards{"operator", "model"};

/// rules/standards says what each limit means.
struct Standard {
    QString name;
    bool isWeighted = false;
    QMap<QString, std::array<SpeedLimits, 3>> ofDevice; ///< In the order of operatorClassNames.
    QMap<QString, QString> deviceNames;
    QStringList keyTypes;
    std::optional<SpeedLimits> custom;

    double totalRatio = 0;
    double typeRatio = 0;
    double caseRatio = 0;
    double leastShare = 0;
    double spreadErrors = 0;
    double spreadShare = 0;

    bool checksStep = true;
    StepLimits step;
    std::array<double, 2> unmatchedShares{}; ///< Of the baseline and of the candidate.

    double memoryRatio = 0;
    QMap<QString, AccuracyLimits> accuracy;
    double memoryPass = 1;
    double accuracyPass = 1;
    double leakPass = 1;

    /// The key in `ofDevice` for a name, whatever its case.
    std::optional<QString> deviceCalled(const QString& typed) const;
};

/// A built-in name, or a file that changes some values of one. Throws Error.
Standard loadStandard(const QString& nameOrPath);

} // namespace npulens
