#include <QCoreApplication>

#include <QTemporaryDir>
#include <gmock/gmock.h>

int main(int argc, char** argv) {
    testing::InitGoogleMock(&argc, argv);
    const QCoreApplication application(argc, argv);
    // The programs that tests start inherit it, so none touches the user's notebook.
    const QTemporaryDir data;
    qputenv("NPULENS_NOTEBOOK", data.filePath("notebook.sqlite").toLocal8Bit());
    return RUN_ALL_TESTS();
}
