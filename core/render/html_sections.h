#pragma once

#include "core/render/html_report.h"
#include "core/render/html_writer.h"

namespace npulens {

/// Writes the blocks of one result of a page, and keeps a list of what did not fit.
class SectionWriter {
public:
    /// All of these must outlive it.
    SectionWriter(const Report& report, const Result& result, const RenderOptions& options, HtmlLimits limits);
    ~SectionWriter();
    Q_DISABLE_COPY_MOVE(SectionWriter)

    Html words(const Text& text) const { return Html::text(m_options.mask(text.in(m_options.language))); }
    /// Nothing for an empty text, like the next.
    Html paragraph(const Text& text) const;
    Html warning(const Text& text) const;
    /// Without its heading. `warnings` come before its figures.
    Html content(const Section& section, const Html& warnings = {});
    std::vector<Text> omissions() const;

private:
    class FindingWriter;

    Html briefly(const QString& text);
    Html wholeFindings(const Advice& advice);
    Html noteCut(const Text& title, std::size_t count);
    Html communicationSwitch(Ns whole, Ns rest) const;
    Html html(const Text& text) const { return paragraph(text); }
    Html html(const Listing& listing);
    Html html(const FactSheet& sheet);
    Html html(const FindingList& list);
    Html html(BarChart chart);
    Html html(const HeatMap& map) const;
    Html html(const std::shared_ptr<const Flame>& flame);
    Html html(const std::shared_ptr<const Picture>& picture) const;

    const Report& m_report;
    const Result& m_result;
    const RenderOptions& m_options;
    HtmlLimits m_limits;
    std::unique_ptr<FindingWriter> m_findings; ///< Null if the result refers to no profile.
    QString m_sectionTitle;
    std::vector<Text> m_omissions;
    bool m_shortened = false;
};

/// The id of the element that holds the finding at that place of `advice`.
QString findingAnchor(const Advice& advice, std::size_t index);

} // namespace npulens
