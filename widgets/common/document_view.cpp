#include "widgets/common/document_view.h"

#include "core/io/files.h"
#include "core/result/late_rank.h"
#include "widgets/common/accept_dialog.h"
#include "widgets/common/other_programs.h"
#include "widgets/common/source_editor.h"
#include "widgets/common/table_actions.h"
#include "widgets/state/theme.h"
#include "widgets/state/ui_language.h"

#include <QClipboard>
#include <QContextMenuEvent>
#include <QFileDialog>
#include <QFontDatabase>
#include <QGuiApplication>
#include <QMenu>
#include <QScrollBar>
#include <QTextTable>

namespace npulens {
namespace {

QList<QTextTable*> tablesIn(const QTextFrame& frame) {
    QList<QTextTable*> tables;
    for (QTextFrame* child : frame.childFrames())
        if (auto* table = qobject_cast<QTextTable*>(child))
            tables << table;
    return tables;
}

Table readTable(const QTextTable& shownTable) {
    const auto textAt = [&shownTable](int row, int column) {
        QTextCursor cursor = shownTable.cellAt(row, column).firstCursorPosition();
        cursor.setPosition(shownTable.cellAt(row, column).lastPosition(), QTextCursor::KeepAnchor);
        return cursor.selectedText().simplified();
    };
    const bool hasHeader = shownTable.cellAt(0, 0).format().hasProperty(QTextFormat::BackgroundBrush);
    Table table;
    for (int column = 0; column < shownTable.columns(); ++column) {
        const bool isRight =
            shownTable.cellAt(0, column).firstCursorPosition().blockFormat().alignment().testFlag(Qt::AlignRight);
        table.columns.push_back({{},
                                 Text::literal(hasHeader ? textAt(0, column) : QString()),
                                 isRight ? Column::Kind::Id : Column::Kind::Text});
    }
    for (int row = hasHeader ? 1 : 0; row < shownTable.rows(); ++row) {
        std::vector<Cell>& cells = table.rows.stored().emplace_back();
        for (int column = 0; column < shownTable.columns(); ++column)
            cells.emplace_back(textAt(row, column));
    }
    return table;
}

} // namespace

DocumentView::DocumentView(Session& session, Rows rows)
    : m_session(session), m_rows(rows), m_copyActions(addCopyActions(this, [this] { return tablesToCopy(); })) {
    setOpenLinks(false);
    setFrameShape(QFrame::NoFrame);
    document()->setDocumentMargin(12);
    connect(this, &QTextBrowser::anchorClicked, this, &DocumentView::follow);
}

void DocumentView::setContent(Content content, bool keepPlace) {
    m_content = std::move(content);
    if (!keepPlace) {
        m_unfolded.clear();
        verticalScrollBar()->setValue(0);
    }
    render();
}

void DocumentView::render() {
    m_actions.clear();
    const auto data = m_rows == Rows::AsFiltered ? m_session.data() : m_session.wholeData();
    if (!data || !m_content) {
        clear();
        for (QAction* action : std::as_const(m_copyActions))
            action->setEnabled(false);
        return;
    }
    const bool dark = isDark(palette());
    document()->setDefaultStyleSheet(QString::fromUtf8(readSmallText(":/report/window.css"))
                                         .arg(mutedColour(palette()).name(), linkColour(palette()).name(),
                                              QFontDatabase::systemFont(QFontDatabase::FixedFont).family(),
                                              dark ? "#33373b" : "#f0f0f0", dark ? "#43301f" : "#faede3",
                                              dark ? "#1d3a32" : "#dbf1eb"));
    const SourceLocator sources = m_session.sourceLocator();
    Writer writer(*this, *data, sources);
    const int place = verticalScrollBar()->value();
    setHtml(m_content(writer).toString());
    verticalScrollBar()->setValue(place);
    for (QAction* action : std::as_const(m_copyActions))
        action->setEnabled(!tablesIn(*document()->rootFrame()).isEmpty());
}

std::vector<Table> DocumentView::tablesToCopy() const {
    if (const QTextTable* table = m_menuPoint ? cursorForPosition(*m_menuPoint).currentTable() : nullptr)
        return {readTable(*table)};
    std::vector<Table> tables;
    for (const QTextTable* table : tablesIn(*document()->rootFrame()))
        tables.push_back(readTable(*table));
    return tables;
}

void DocumentView::contextMenuEvent(QContextMenuEvent* event) {
    QMenu menu;
    menu.addAction(shown(Text::tr("Copy")), this, &QTextEdit::copy)->setEnabled(textCursor().hasSelection());
    menu.addActions(m_copyActions);
    m_menuPoint = event->pos();
    menu.exec(event->globalPos());
    m_menuPoint.reset();
}

/// A link that folds or unfolds stays chosen, so that Enter can undo it and Tab goes on from there.
void DocumentView::keyPressEvent(QKeyEvent* event) {
    const std::size_t unfolded = m_unfolded.size();
    const int start = textCursor().anchor();
    const int end = textCursor().position();
    QTextBrowser::keyPressEvent(event);
    if (m_unfolded.size() == unfolded)
        return;
    QTextCursor link(document());
    link.setPosition(start);
    link.setPosition(end, QTextCursor::KeepAnchor);
    setTextCursor(link);
}

void DocumentView::follow(const QUrl& url) {
    if (url.scheme() == "http" || url.scheme() == "https") {
        openInBrowser(this, url);
    } else if (const std::size_t index = url.path().toUInt(); url.scheme() == "action" && index < m_actions.size()) {
        // A copy, since the action may render the page again.
        const std::function<void()> act = m_actions[index];
        act();
    }
}

DocumentView::Writer::Writer(DocumentView& view, const Dataset& data, const SourceLocator& sources)
    : HtmlWriter(data, UiLanguage::current(), &sources, {.culprits = 50}), m_view(view) {}

Html DocumentView::Writer::action(const Html& label, std::function<void()> act) {
    m_view.m_actions.push_back(std::move(act));
    return Html::element("a", label, {{"href", "action:" + QString::number(m_view.m_actions.size() - 1)}});
}

Html DocumentView::Writer::lateRank(const std::optional<LateRank>& late) {
    if (!late)
        return {};
    return Html::element("p",
                         words(late->sentence()) + Html::markup(" ") +
                             action(words(Text::tr("Show the late rank")),
                                    [&session = m_view.m_session, lead = late->lead] { session.followLead(lead); }));
}

Html DocumentView::Writer::link(const Html& label, const Filter& filter) {
    return action(label, [&session = m_view.m_session, filter] { session.go(Page::Operators, filter); });
}

Html DocumentView::Writer::clusterLink(const Html& label) {
    return action(label, [&session = m_view.m_session] { session.go(Page::Cluster, session.filter()); });
}

Html DocumentView::Writer::timelineLink(const Finding& finding) {
    const Html gap = Html::markup(" &nbsp; ");
    Session& session = m_view.m_session;
    const auto own = std::make_shared<const Finding>(finding);
    const auto showRule = [&session, own] {
        session.selection().setCheck(own->id);
        session.go(Page::Rules, session.filter());
    };
    return gap + action(words(Text::tr("Show in timeline")), [&session, own] { session.showInTimeline(*own); }) + gap +
           action(words(Text::tr("Accept a place…")),
                  [&view = m_view, own] { askToAccept(view.m_session, view.window(), *own); }) +
           (session.page() == Page::Rules ? Html() : gap + action(words(Text::tr("Change or mute")), showRule));
}

Html DocumentView::Writer::framed(const Finding& finding, const Html& content) {
    return Html::element("a", {}, {{"name", finding.id}}) + content;
}

Html DocumentView::Writer::copyLink(const QString& text) {
    return Html::element("div",
                         action(words(Text::tr("Copy")), [text] { QGuiApplication::clipboard()->setText(text); }));
}

Html DocumentView::Writer::fold(const Html& summary, const Html& body) {
    const int number = m_folds++;
    const bool isOpen = m_view.m_unfolded.contains(number);
    const auto toggle = [&view = m_view, number] {
        if (view.m_unfolded.erase(number) == 0)
            view.m_unfolded.insert(number);
        view.render();
    };
    return Html::element("div", action(Html::text(isOpen ? "▾ " : "▸ ") + summary, toggle)) + (isOpen ? body : Html());
}

/// A file is read only once its frame is unfolded.
Html DocumentView::Writer::foldSource(const Html& frame, bool /*isLibrary*/, const std::function<Html()>& lines) {
    return fold(frame, m_view.m_unfolded.contains(m_folds) ? lines() : Html());
}

Html DocumentView::Writer::editLink(const QString& path, int line) {
    // The sample's file is inside the program.
    if (path.startsWith(':'))
        return {};
    return Html::element("div", action(words(Text::tr("Open in the editor")),
                                       [&view = m_view, path, line] { openInEditor(&view, path, line); }));
}

Html DocumentView::Writer::sourceNotFound() {
    return Html::element("p", action(words(Text::tr("Locate sources…")),
                                     [&view = m_view] { askForSourceFolder(&view, view.m_session); }));
}

void askForSourceFolder(QWidget* parent, Session& session) {
    const QString folder =
        QFileDialog::getExistingDirectory(parent, shown(Text::tr("Choose the folder that holds your Python files")));
    if (!folder.isEmpty())
        session.addSourceFolder(folder);
}

} // namespace npulens
