#include "core/report/export.h"

#include "core/util/files.h"

#include <QFileInfo>

namespace npulens {

void exportFile(const QString& path, const QByteArray& content, const QStringList& inputs) {
    if (const QFileInfo target(path); target.exists())
        for (const QString& file : inputs)
            if (QFileInfo(file) == target)
                throw Error("unwritable-output", path, Text::tr("This file is part of the input."),
                            Text::tr("Choose another name."));
    writeAtomically(path, content);
}

} // namespace npulens
