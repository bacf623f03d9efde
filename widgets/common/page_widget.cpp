#include "widgets/common/page_widget.h"

#include "widgets/state/ui_language.h"

namespace npulens {

PageWidget::PageWidget(Session& session) : m_session(session), m_job(new ViewJob(session, this)) {
    connect(&session, &Session::changed, this, &PageWidget::outdate);
    connect(&UiLanguage::instance(), &UiLanguage::changed, this, &PageWidget::outdate);
}

PageWidget::Export PageWidget::resultExport(const Text& title, const QString& name, const Formats& formats,
                                            std::function<Work<Result>()> prepare) {
    QStringList suffixes;
    for (const Format format : formats)
        suffixes << (format == Format::Folded ? QString("txt") : formatNames[static_cast<int>(format)]);
    return {title, name, suffixes, [formats, prepare = std::move(prepare)] {
                return [formats, make = prepare()](const JobInputs& in, const QString& path, const Sink& sink) {
                    const Format format = formatForFile(path, formats);
                    npulens::render(make(in), format, {in.language, in.mask}, sink);
                };
            }};
}

PageWidget::Export PageWidget::csvExport(const Text& title, const QString& name, std::function<Work<Table>()> prepare) {
    return resultExport(Text::tr("%1 as CSV…").arg(title), name, csvFirst,
                        [key = QString(name).replace('-', '_'), prepare = std::move(prepare)] {
                            return [key, table = prepare()](const JobInputs& in) {
                                Result result{.warning = partialWarning(in.profile().diagnostics),
                                              .diagnostics = in.profile().diagnostics,
                                              .data = in.data};
                                result.sections.push_back(sectionOf(key, table(in)));
                                return result;
                            };
                        });
}

PageWidget::Export PageWidget::csvExport(const Text& title, const QString& name, Work<Table> table) {
    return csvExport(title, name, [table = std::move(table)] { return table; });
}

void PageWidget::outdate() {
    m_stale = true;
    m_job->outdate();
    refreshIfNeeded();
}

void PageWidget::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    refreshIfNeeded();
}

void PageWidget::refreshIfNeeded() {
    if (!isVisible() || !m_stale || m_session.isPending())
        return;
    if (m_session.data()) {
        m_stale = false;
        refresh();
    }
    if (!m_job->isRunning())
        m_job->markCurrent();
}

} // namespace npulens
