#pragma once

#include "core/base/text.h"
#include "widgets/common/paths_in_use.h"

#include <QLineEdit>

namespace npulens {

/// A path to type or to browse for. It signals editingFinished() either way.
class PathField : public QLineEdit, public UsesPaths {
public:
    enum class Target { Folder, YamlFile };

    PathField(const char* name, const Text& placeholder, Target target);
    QStringList usedPaths() const override { return {text()}; }
};

} // namespace npulens
