#include "widgets/state/system_colours.h"

#ifdef QT_DBUS_LIB
#include <QDBusConnection>
#include <QDBusMessage>
#endif

namespace npulens {

#ifdef QT_DBUS_LIB
namespace {

constexpr auto portal = "org.freedesktop.portal.Desktop";
constexpr auto portalPath = "/org/freedesktop/portal/desktop";
constexpr auto portalSettings = "org.freedesktop.portal.Settings";
constexpr auto appearance = "org.freedesktop.appearance";
constexpr auto colourScheme = "color-scheme";

} // namespace

SystemColours::SystemColours(QObject* parent) : QObject(parent) {
    // Without one, asking would start a bus.
    if (qEnvironmentVariableIsEmpty("DBUS_SESSION_BUS_ADDRESS"))
        return;
    QDBusConnection bus = QDBusConnection::sessionBus();
    // The slot is found by the names of its types.
    qRegisterMetaType<QDBusVariant>();
    bus.connect(portal, portalPath, portalSettings, "SettingChanged", this,
                SLOT(takeSetting(QString, QString, QDBusVariant)));
    QDBusMessage question = QDBusMessage::createMethodCall(portal, portalPath, portalSettings, "Read");
    question << QString(appearance) << QString(colourScheme);
    constexpr int patienceMs = 250;
    if (const QDBusMessage answer = bus.call(question, QDBus::Block, patienceMs);
        answer.type() == QDBusMessage::ReplyMessage)
        takeSetting(appearance, colourScheme, QDBusVariant(answer.arguments().value(0)));
}

void SystemColours::takeSetting(const QString& group, const QString& key, const QDBusVariant& value) {
    if (group != appearance || key != colourScheme)
        return;
    // The answer to Read is wrapped twice.
    QVariant scheme = value.variant();
    while (scheme.metaType() == QMetaType::fromType<QDBusVariant>())
        scheme = scheme.value<QDBusVariant>().variant();
    m_prefersDark = scheme.toUInt() == 1;
    Q_EMIT changed();
}
#else
SystemColours::SystemColours(QObject* parent) : QObject(parent) {}
#endif

} // namespace npulens
