#include "widgets/common/view_job.h"

#include "widgets/common/controls.h"
#include "widgets/state/ui_language.h"

#include <QApplication>
#include <QBoxLayout>
#include <QKeyEvent>
#include <QPainter>
#include <QPushButton>

namespace npulens {
namespace {

class Veil : public QWidget {
public:
    explicit Veil(QWidget* view) : QWidget(view) { setAttribute(Qt::WA_TransparentForMouseEvents); }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QColor colour = palette().window().color();
        colour.setAlpha(200);
        QPainter(this).fillRect(rect(), colour);
    }
};

bool leadsSomewhere(const QEvent& event) {
    switch (event.type()) {
    case QEvent::KeyPress: {
        const int key = static_cast<const QKeyEvent&>(event).key();
        return key != Qt::Key_Tab && key != Qt::Key_Backtab;
    }
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonRelease:
    case QEvent::MouseButtonDblClick:
    case QEvent::ContextMenu:
    case QEvent::Shortcut:
        return true;
    default:
        return false;
    }
}

} // namespace

ViewJob::ViewJob(Session& session, QWidget* view)
    : QObject(view), m_session(session), m_view(view), m_veil(new Veil(view)), m_note(new QWidget(view)),
      m_message(new QLabel),
      m_retry(makeButton("retry", Text::tr("Try again"), [this] { run(std::exchange(m_failedWork, nullptr)); })),
      m_job(session.jobs(), JobKind::View, Text::tr("Updating…")) {
    m_message->setObjectName("veilMessage");
    m_message->setTextFormat(Qt::PlainText);
    m_message->setWordWrap(true);
    m_message->setAlignment(Qt::AlignCenter);
    m_note->setAutoFillBackground(true);
    auto* column = new QVBoxLayout(m_note);
    column->addWidget(m_message);
    column->addWidget(m_retry, 0, Qt::AlignHCenter);
    m_veil->hide();
    m_note->hide();
    // Most results come so soon that a veil would only flicker.
    m_grace.setSingleShot(true);
    m_grace.setInterval(100);
    connect(&m_grace, &QTimer::timeout, this, [this] { veil(Text::tr("Updating…"), false); });
    connect(&session, &Session::changed, this, &ViewJob::outdate);
    view->installEventFilter(this);
}

void ViewJob::outdate() {
    m_job.drop();
    m_failedWork = nullptr;
    if (!m_veil->isHidden())
        veil(Text::tr("Updating…"), false);
    else if (!m_grace.isActive())
        m_grace.start();
    if (m_view->isVisible())
        QApplication::instance()->installEventFilter(this);
}

void ViewJob::markCurrent() {
    m_shownData = m_session.data();
    m_grace.stop();
    m_veil->hide();
    m_note->hide();
    QApplication::instance()->removeEventFilter(this);
}

void ViewJob::run(const Work<Delivery>& work) {
    outdate();
    if (m_session.isPending())
        return;
    m_job.start(
        m_session.inputs().bind(work),
        [this](const Delivery& show) {
            markCurrent();
            show();
        },
        [this, work](const Diagnostic& reason) {
            m_failedWork = work;
            m_grace.stop();
            veil(Text::lines({Text::tr("This view is out of date."), Text::literal(reason.place()), reason.message()}),
                 true);
        });
}

void ViewJob::veil(const Text& message, bool offersRetry) {
    m_message->setText(shown(message));
    m_retry->setVisible(offersRetry);
    placeVeil();
    for (QWidget* part : {m_veil, m_note}) {
        part->show();
        part->raise();
    }
}

void ViewJob::placeVeil() {
    m_veil->setGeometry(m_view->rect());
    m_note->resize(m_note->layout()->sizeHint().boundedTo(m_view->size()));
    m_note->move(m_view->rect().center() - m_note->rect().center());
}

bool ViewJob::isOfResult(const QObject* part) const {
    for (; part != nullptr && part != m_view; part = part->parent())
        if (part == m_note || (part->isWidgetType() && static_cast<const QWidget*>(part)->isWindow()) ||
            std::ranges::any_of(std::array{"QComboBox", "QLineEdit", "QCheckBox", "QTabBar"},
                                [part](const char* control) { return part->inherits(control); }))
            return false;
    return part != nullptr;
}

bool ViewJob::eventFilter(QObject* watched, QEvent* event) {
    if (watched == m_view && event->type() == QEvent::Resize && !m_veil->isHidden())
        placeVeil();
    if (watched == m_view && event->type() == QEvent::Show && (m_grace.isActive() || !m_veil->isHidden()))
        QApplication::instance()->installEventFilter(this);
    // The rows and links of a result mean nothing in other data.
    return leadsSomewhere(*event) && (m_session.isPending() || m_shownData.lock() != m_session.data()) &&
           isOfResult(watched);
}

} // namespace npulens
