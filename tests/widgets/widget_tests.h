#pragma once

#include <QMap>
#include <QObject>

#include <functional>
#include <memory>

namespace npulens {

/// The classes of the one program of widget tests, by the name that chooses them.
QMap<QString, std::function<std::unique_ptr<QObject>()>>& widgetTests();

/// Each test file has one of these. tests/CMakeLists.txt takes the name from the file's.
template <typename Test>
struct WidgetTest {
    explicit WidgetTest(const char* name) {
        widgetTests()[name] = [] { return std::make_unique<Test>(); };
    }
};

} // namespace npulens
