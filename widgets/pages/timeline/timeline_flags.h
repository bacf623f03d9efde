#pragma once

#include "widgets/common/time_canvas.h"

class QLineEdit;
class QMenu;

namespace npulens {

/// The named moments and ranges on a canvas's ruler. They are remembered for each capture.
class TimelineFlags : public QObject {
public:
    struct Flag {
        QString name;
        std::int64_t rank = 0; ///< It moves with that rank's clock.
        TimeRange span;        ///< On that clock.
    };

    TimelineFlags(Session& session, TimeCanvas& canvas);

    /// Loads those of the open profile, which is complete, unless they are loaded.
    void follow();
    /// On the common clock, in the order of time.
    std::vector<std::pair<QString, TimeRange>> all() const;
    /// `span` is on the common clock. The user is asked for the name, in place.
    void add(std::int64_t rank, TimeRange span);
    /// False if no flag is there.
    bool renameAt(QPoint point);
    /// To the next or the one before, which becomes the current one.
    void step(bool forward);
    void removeCurrent();
    void fill(QMenu& menu);
    void paint(QPainter& painter) const;

private:
    TimeRange spanOf(const Flag& flag) const;
    QRect labelOf(const Flag& flag) const;
    /// Indices, in the order of time.
    std::vector<std::size_t> ordered() const;
    void goTo(std::size_t index);
    void edit(std::size_t index);
    void endEditing(bool keepsName);
    void store();

    Session& m_session;
    TimeCanvas& m_canvas;
    QLineEdit* m_editor;
    QString m_key;
    std::vector<Flag> m_flags;
    std::optional<std::size_t> m_current;
    std::optional<std::size_t> m_edited;
};

} // namespace npulens
