#pragma once

#include "core/query/source_locator.h"
#include "core/render/html.h"
#include "core/render/path_mask.h"
#include "core/result/finding.h"

namespace npulens {

/// How much goes into a page.
struct HtmlLimits {
    std::size_t rows = 500;
    std::size_t culprits = 100;
    std::size_t frames = 200;
    qsizetype characters = 2000;
};

/// Writes findings and stacks in the subset of HTML that Qt's rich text also shows, so that the window and the report
/// say the same. They differ in how they fold and link.
class HtmlWriter {
public:
    /// Source lines are shown only with `sources`.
    HtmlWriter(const Dataset& data, Language language, const SourceLocator* sources, HtmlLimits limits = {},
               PathMask mask = PathMask::none());
    virtual ~HtmlWriter() = default;

    Html words(const Text& text) { return words(text.in(m_language)); }
    /// Masked, and cut to the limit.
    Html words(const QString& text);

    Html advice(const Advice& advice);
    /// The slow ranks and links, briefly, with their evidence folded; or that there are none.
    /// `isBrief` folds all but the first sentence of each finding too, and what else was checked.
    Html verdict(const Advice& advice, bool isBrief = false);
    /// Severity and title, in a line.
    Html headline(const Finding& finding);
    Html explanation(const Explanation& explanation);
    /// The stack of `example`, the user's own frame first; or why there is none.
    Html stack(KernelRef example, const Statistics& statistics);

    Html place(StackId stack, const Statistics& statistics = {});
    Html smallTable(const Table& table);

    /// Whether any text or stack was cut to the limits.
    bool shortenedSomething() const { return m_shortened; }
    std::size_t omittedCulprits() const { return m_omittedCulprits; }

protected:
    /// `body` is hidden until `summary` is clicked.
    virtual Html fold(const Html& summary, const Html& body) = 0;
    /// A frame of a stack whose file is found, with its source lines behind a fold. `lines` reads the file. A page
    /// holds all that it can unfold, so by default only the user's own frames get one.
    virtual Html foldSource(const Html& frame, bool isLibrary, const std::function<Html()>& lines) {
        return isLibrary ? frame : fold(frame, lines());
    }
    /// `label`, leading to the operators of `filter` where that is possible.
    virtual Html link(const Html& label, const Filter& filter) = 0;
    /// `label`, leading to the Cluster page where that is possible.
    virtual Html clusterLink(const Html& label) { return label; }
    /// Offers to show a finding in the timeline where that is possible.
    virtual Html timelineLink(const Finding& /*finding*/) { return {}; }
    /// Gives a finding a place that links can lead to.
    virtual Html framed(const Finding& /*finding*/, const Html& content) { return content; }
    /// Otherwise an empty list does not mean that nothing was found.
    virtual bool showsAllFindings() const { return true; }
    /// Offers to copy `text` where that is possible.
    virtual Html copyLink(const QString& /*text*/) { return {}; }
    /// Offers to open a file at a line where that is possible.
    virtual Html editLink(const QString& /*path*/, int /*line*/) { return {}; }
    /// Stands in for source lines that were looked for in vain.
    virtual Html sourceNotFound() { return {}; }

    const Dataset& data() const { return m_data; }
    Language language() const { return m_language; }
    const PathMask& mask() const { return m_mask; }
    const HtmlLimits& limits() const { return m_limits; }

private:
    Html finding(const Finding& finding);
    Html evidenceAndRemedies(const Finding& finding);
    Html accepted(const Advice& advice);
    Html code(const QString& lines);
    Html evidenceRow(const Html& label, const Evidence& evidence, const char* cssClass);
    Html evidenceTable(const Finding& finding, const std::vector<const Culprit*>& shown);
    Html culprit(const Culprit& culprit, std::size_t number, bool remediesAreOpen);
    Html remedy(const Remedy& remedy);
    /// The source of `headline` stands above them, and is not repeated.
    Html frames(const std::vector<StringId>& frames, StringId headline);
    Html frameWithSource(StringId text);
    Html source(const Frame& frame);

    const Dataset& m_data;
    Language m_language;
    const SourceLocator* m_sources;
    HtmlLimits m_limits;
    PathMask m_mask;
    // Stacks share most of their frames.
    QHash<StringId, bool> m_hasSource;
    QHash<StringId, Html> m_sourceOfFrame;
    bool m_shortened = false;
    std::size_t m_omittedCulprits = 0;
};

} // namespace npulens
