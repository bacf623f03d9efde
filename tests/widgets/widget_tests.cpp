#include "tests/widgets/widget_tests.h"

#include <QApplication>
#include <QTest>

#include <QTemporaryDir>
#include <iostream>

QMap<QString, std::function<std::unique_ptr<QObject>()>>& npulens::widgetTests() {
    static QMap<QString, std::function<std::unique_ptr<QObject>()>> tests;
    return tests;
}

int main(int argc, char** argv) {
    using npulens::widgetTests;
    const QApplication application(argc, argv);
    QApplication::setAttribute(Qt::AA_Use96Dpi);
    const QTemporaryDir data;
    qputenv("NPULENS_NOTEBOOK", data.filePath("notebook.sqlite").toLocal8Bit());
    QStringList arguments = QApplication::arguments();
    if (!widgetTests().contains(arguments.value(1))) {
        std::cerr << "Usage: npulens-widget-tests " << widgetTests().keys().join('|').toStdString()
                  << " [options of Qt Test]\n";
        return 2;
    }
    const std::unique_ptr<QObject> test = widgetTests().value(arguments.takeAt(1))();
    return QTest::qExec(test.get(), arguments);
}
