#pragma once

#include "core/model/profile.h"
#include "core/query/python_outline.h"

namespace npulens {

/// What a profile's stacks say about the lines of its Python files. This tells whether a file has been edited since.
class RecordedLines {
public:
    /// It shares the profile's columns, and reads them when first asked.
    explicit RecordedLines(const Profile& profile);

    /// Whether `frame` still points to its statement in this file. That holds if all the file's recorded frames fit, or
    /// if a line between this frame and the first misfit still calls the function that it called in the capture.
    bool vouchFor(const Frame& frame, const PythonOutline& file) const;

private:
    struct Launches {
        QList<StackId> stacks;
        QList<StackOrigin> origins;
        QList<StringId> operators;
    };
    struct Sighting {
        int line = 0;
        QString function;
        QString callee; ///< Empty unless the line is likely to spell it out.
        bool isFunctionLevel = false;
    };

    std::vector<Sighting> sightingsIn(const QString& file) const;

    std::shared_ptr<const StringPool> m_strings;
    std::shared_ptr<const StackTree> m_stacks;
    std::vector<Launches> m_ranks;
};

} // namespace npulens
