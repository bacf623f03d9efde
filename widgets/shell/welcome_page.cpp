#include "widgets/shell/welcome_page.h"

#include "widgets/common/controls.h"
#include "widgets/state/preferences.h"
#include "widgets/state/ui_language.h"

#include <QAction>
#include <QBoxLayout>
#include <QClipboard>
#include <QDir>
#include <QFontDatabase>
#include <QGuiApplication>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QPushButton>

namespace npulens {
namespace {

QLabel* heading(const Text& text, double scale) {
    QLabel* label = withText(new QLabel, text);
    QFont font = label->font();
    font.setBold(true);
    font.setPointSizeF(font.pointSizeF() * scale);
    label->setFont(font);
    return label;
}

QWidget* makeCapturing(const Session& session) {
    auto* snippet = named(new QPlainTextEdit(session.settings().rules.captureSnippet.trimmed()), "captureSnippet",
                          Text::tr("Capture a profile"));
    snippet->setReadOnly(true);
    snippet->setLineWrapMode(QPlainTextEdit::NoWrap);
    snippet->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    QLabel* advice = withText(
        new QLabel,
        Text::tr("Run a few steps of your job like this, then open ./profile here. A zip or tar of it opens too."));
    advice->setWordWrap(true);
    auto* part = new QWidget;
    auto* column = new QVBoxLayout(part);
    column->addWidget(heading(Text::tr("Capture a profile"), 1.2));
    column->addWidget(advice);
    column->addWidget(snippet, 1);
    column->addWidget(makeButton("copySnippet", Text::tr("Copy"),
                                 [snippet] { QGuiApplication::clipboard()->setText(snippet->toPlainText() + '\n'); }),
                      0, Qt::AlignLeft);
    return part;
}

} // namespace

WelcomePage::WelcomePage(Session& session, const QList<QAction*>& openActions)
    : m_recent(named(new QListWidget, "recentProfiles", Text::tr("Recent profiles"))) {
    auto* icon = new QLabel;
    icon->setPixmap(QPixmap(":/icons/npulens.png"));
    icon->setScaledContents(true);
    icon->setFixedSize(64, 64);
    auto* head = new QGridLayout;
    head->setContentsMargins(9, 0, 9, 16);
    head->setHorizontalSpacing(16);
    head->addWidget(icon, 0, 0, 2, 1);
    head->addWidget(heading(Text::literal("NPU Lens"), 2.2), 0, 1);
    head->addWidget(
        withText(new QLabel, Text::tr("NPU Lens shows where an Ascend NPU job spends its time, and what to change.")),
        1, 1);

    auto* panel = new QWidget;
    panel->setMaximumSize(1120, 520);
    auto* parts = new QGridLayout(panel);
    parts->addLayout(head, 0, 0, 1, 2);
    parts->addWidget(makeOpening(session, openActions), 1, 0);
    parts->addWidget(makeCapturing(session), 1, 1);
    parts->setColumnStretch(0, 2);
    parts->setColumnStretch(1, 3);
    parts->setRowStretch(1, 1);
    (new QHBoxLayout(this))->addWidget(panel);
}

QWidget* WelcomePage::makeOpening(Session& session, const QList<QAction*>& openActions) {
    auto* part = new QWidget;
    auto* column = new QVBoxLayout(part);
    column->addWidget(heading(Text::tr("Open a profile"), 1.2));
    column->addWidget(withText(new QLabel, Text::tr("Drop a profile folder or file here, or open one.")));
    for (QAction* action : openActions) {
        QPushButton* button = makeButton("", {}, [action] { action->trigger(); });
        keepTranslated(button, [button, action] { button->setText(action->text()); });
        column->addWidget(button);
    }
    column->addWidget(
        makeButton("openSuite", Text::tr("Compare or gate a suite…"), [&session] { session.go(Page::Compare, {}); }));
    column->addWidget(
        makeButton("openRuns", Text::tr("List a folder's runs…"), [&session] { session.go(Page::Runs, {}); }));
    column->addSpacing(10);
    column->addWidget(heading(Text::tr("Recent profiles"), 1.2));
    column->addWidget(m_recent, 1);
    m_recent->setTextElideMode(Qt::ElideLeft);
    m_recent->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_recent->setSpacing(2);
    for (const auto signal : {&QListWidget::itemClicked, &QListWidget::itemActivated})
        connect(m_recent, signal, this, [&session](const QListWidgetItem* item) {
            session.opened().open(QDir::fromNativeSeparators(item->text()));
        });
    return part;
}

void WelcomePage::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    m_recent->clear();
    for (const QString& path : preferences::recentProfiles())
        (new QListWidgetItem(QDir::toNativeSeparators(path), m_recent))->setToolTip(plainTooltip(path));
}

} // namespace npulens
