#pragma once

#include "core/render/html_writer.h"
#include "widgets/state/session.h"

#include <QTextBrowser>

namespace npulens {

struct LateRank;

/// Shows what an HtmlWriter writes. Its links unfold stacks, lead to operators and ask for a source folder.
class DocumentView : public QTextBrowser {
public:
    class Writer;
    using Content = std::function<Html(Writer&)>;

    /// A time filter cuts the profile, and with it the numbers of its rows.
    enum class Rows { AsFiltered, OfWholeProfile };

    explicit DocumentView(Session& session, Rows rows = Rows::AsFiltered);

    /// `content` is asked again whenever something folds or unfolds.
    void setContent(Content content, bool keepPlace = false);

protected:
    void contextMenuEvent(QContextMenuEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    /// A page of ours needs no file and no network.
    QVariant loadResource(int /*type*/, const QUrl& /*name*/) override { return {}; }

private:
    void render();
    void follow(const QUrl& url);
    /// The table that the context menu was opened on, or else all.
    std::vector<Table> tablesToCopy() const;

    Session& m_session;
    Rows m_rows;
    Content m_content;
    QList<QAction*> m_copyActions;
    std::optional<QPoint> m_menuPoint;
    std::set<int> m_unfolded;
    std::vector<std::function<void()>> m_actions;
};

class DocumentView::Writer : public HtmlWriter {
public:
    Writer(DocumentView& view, const Dataset& data, const SourceLocator& sources);

    using HtmlWriter::data;
    Html action(const Html& label, std::function<void()> act);
    Html link(const Html& label, const Filter& filter) override;
    /// Who came last to a collective, with a link to it on the timeline.
    Html lateRank(const std::optional<LateRank>& late);
    /// Unlike advice(), it never says that the profile has no finding.
    Html partOfAdvice(const Advice& part) {
        m_showsAllFindings = false;
        return advice(part);
    }

protected:
    Html fold(const Html& summary, const Html& body) override;
    Html foldSource(const Html& frame, bool isLibrary, const std::function<Html()>& lines) override;
    Html clusterLink(const Html& label) override;
    Html timelineLink(const Finding& finding) override;
    /// scrollToAnchor() finds it by its id.
    Html framed(const Finding& finding, const Html& content) override;
    Html copyLink(const QString& text) override;
    Html editLink(const QString& path, int line) override;
    Html sourceNotFound() override;
    bool showsAllFindings() const override { return m_showsAllFindings; }

private:
    DocumentView& m_view;
    int m_folds = 0;
    bool m_showsAllFindings = true;
};

/// Asks for a folder in which to look for the Python files of stacks.
void askForSourceFolder(QWidget* parent, Session& session);

} // namespace npulens
