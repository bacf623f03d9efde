#pragma once

#include "core/base/text.h"
#include "widgets/common/paths_in_use.h"

#include <QLineEdit>

namespace npulens {

/// A path to type, to browse for or to drop. It signals editingFinished() in each case.
class PathField : public QLineEdit, public UsesPaths {
public:
    enum class Target { Folder, YamlFile };

    PathField(const char* name, const Text& placeholder, Target target);
    QStringList usedPaths() const override { return {text()}; }

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragMoveEvent(QDragMoveEvent* event) override;
    /// What is dropped replaces the whole text.
    void dropEvent(QDropEvent* event) override;

private:
    void takePath(const QString& path);
};

} // namespace npulens
