#include "core/import/discover/run_identity.h"
#include "core/import/file_kind.h"

#include <QCryptographicHash>
#include <QFile>

namespace npulens {
namespace {

/// Notebooks store identities, so whatever changes this recipe parts users from their labels.
QString identityOfCapture(const Capture& capture) {
    constexpr qint64 samples = 8;
    constexpr qint64 sampleBytes = 2048;
    for (const auto& [kind, paths] : capture.files) {
        QFile file(paths.first());
        if (isDescription(kind) || !file.open(QIODevice::ReadOnly | QIODevice::Unbuffered) || file.size() == 0)
            continue;
        // A table without rows is the same in every capture.
        if (file.size() < samples * sampleBytes && paths.first().endsWith(".csv") &&
            !file.readAll().trimmed().contains('\n'))
            continue;
        QCryptographicHash hash(QCryptographicHash::Sha256);
        hash.addData(QByteArray::number(file.size()));
        for (qint64 sample = 0; sample < samples; ++sample)
            if (file.seek(std::max<qint64>(0, file.size() - sampleBytes) * sample / (samples - 1)))
                hash.addData(file.read(sampleBytes));
        // Most text has points in time on every line, but totals have none, and a database's pages may hold only names.
        if (isDatabase(kind) || kind == FileKind::StepTimes || kind == FileKind::OpStatistics)
            hash.addData(QByteArray::number(capture.time.ended.value_or(capture.time.measured.value_or(0))));
        return QString::fromLatin1(hash.result().first(6).toHex());
    }
    return {};
}

} // namespace

QString identityOf(const Run& run) {
    if (!run.digestedIdentity.isEmpty())
        return run.digestedIdentity;
    for (const Capture& capture : run.captures)
        if (QString identity = identityOfCapture(capture); !identity.isEmpty())
            return identity;
    return run.summary ? identityOfCapture(*run.summary) : QString();
}

} // namespace npulens
