#pragma once

#include <QObject>

#ifdef QT_DBUS_LIB
#include <QDBusVariant>
#endif

namespace npulens {

/// The choice of a freedesktop desktop between light and dark, which Qt 6.4 does not ask for.
class SystemColours : public QObject {
    Q_OBJECT

public:
    explicit SystemColours(QObject* parent);
    bool prefersDark() const { return m_prefersDark; }

Q_SIGNALS:
    void changed();

#ifdef QT_DBUS_LIB
private Q_SLOTS:
    void takeSetting(const QString& group, const QString& key, const QDBusVariant& value);
#endif

private:
    bool m_prefersDark = false;
};

} // namespace npulens
