#include "core/render/html_page.h"

#include "core/io/files.h"

#include <QCryptographicHash>
#include <QJsonDocument>
#include <QJsonObject>

namespace npulens {
namespace {

QString htmlLanguageTag(Language language) {
    return language == Language::Chinese ? "zh-CN" : "en";
}

/// The scripts know them by these keys, and put values in place of %1 to %9.
QByteArray scriptWords(Language language) {
    const std::vector<std::pair<const char*, Text>> words{
        {"filter", Text::tr("Filter rows")},
        {"filterHelp", Text::tr("Words that a row must contain, or conditions such as rank=3 and total>1ms")},
        {"rowsOf", Text::tr("Rows: %1 of %2")},
        {"copy", Text::tr("Copy")},
        {"copied", Text::tr("Copied")},
        {"notCopied", Text::tr("Select the text and press Ctrl+C")},
        {"findFrames", Text::tr("Find frames")},
        {"flameHelp", Text::tr("Click a box to zoom in. Arrow keys move, Enter zooms, and Esc shows all.")},
        {"flameFound", Text::tr("Found: %1, with %2 of the time")},
        {"showAll", Text::tr("Show all")},
        {"timeline", Text::tr("Timeline")},
        {"step", Text::tr("Step")},
        {"find", Text::tr("Find events")},
        {"next", Text::tr("Next match")},
        {"previous", Text::tr("Previous match")},
        {"zoomIn", Text::tr("Zoom further in")},
        {"zoomOut", Text::tr("Zoom further out")},
        {"hostLanes", Text::tr("Host lanes")},
        {"path", Text::tr("Critical path")},
        {"onlyPath", Text::tr("Highlight the critical path")},
        {"onPath", Text::tr("On the critical path")},
        {"foundOnDevice", Text::tr("On the device: %1, %2 in total.")},
        {"foundOnHost", Text::tr("On the host: %1, %2 in total.")},
        {"foundStretches", Text::tr("Time spans: %1, %2 in total.")},
        {"longestStretches", Text::tr("Only the longest of %1 spans are marked.")},
        {"foundNothing", Text::tr("Nothing matches in this step on these ranks.")},
        {"foundJoined", Text::tr("Found: %1. Merged events count as one, and only the longest of them is searched.")},

        {"highlighted", Text::tr("Highlighted: %1.")},
        {"onlyRanks", Text::tr("It has no specific moment, so its ranks are marked.")},
        {"back", Text::tr("Back to the finding")},
        {"clear", Text::tr("Clear")},
        {"inView", Text::tr("%1 in view")},
        {"range", Text::tr("Chosen range")},
        {"andMore", Text::tr("%1 and %2 more")},
        {"joined",
         Text::tr("Short events are merged here to keep the file small. The details are those of the longest.")},
        {"lane", Text::tr("Lane")},
        {"start", Text::tr("Start")},
        {"duration", Text::tr("Duration")},
        {"busy", Text::tr("Excluding gaps")},
        {"waiting", Text::tr("Waiting for peers")},
        {"waitedFor", Text::tr("%1; rank %2 arrived last")},
        {"launch", Text::tr("Called by the host")},
        {"before", Text::tr("%1 before")},
        {"launched", Text::tr("Kernels launched")},
        {"finding", Text::tr("Findings")},
        {"nothingSelected", Text::tr("Select an event to see what it is, and which line launched it.")},
        {"mouseHelp",
         Text::tr(
             "Drag to pan, and Shift+drag to measure. Ctrl+wheel or pinch to zoom. Double-click to fit an event.")},
        {"keyHelp", Text::tr("Keys: W and S zoom, A and D pan, arrows select, F fits the selection, Home shows all, / "
                             "searches, N goes to the next match, H folds a rank's host lanes.")},
    };
    QJsonObject object;
    for (const auto& [key, text] : words)
        object.insert(QLatin1String(key), text.in(language));
    return QJsonDocument(object).toJson(QJsonDocument::Compact);
}

} // namespace

Html HtmlPage::section(QString id, const Text& title, const Html& content) {
    while (m_ids.contains(id))
        id += '_';
    m_ids.insert(id);
    m_navigation += Html::element("a", words(title), {{"href", '#' + id}});
    return Html::element("section", Html::element("h2", words(title)) + content, {{"id", id}}) + Html::markup("\n");
}

Html HtmlPage::finish(const QString& title, const Html& about, const Html& body, std::optional<Language> other) const {
    const Html button = other ? Html::element("button", Html::text(other == Language::Chinese ? "简体中文" : "English"),
                                              {{"class", "language"}, {"lang", htmlLanguageTag(*other)}})
                              : Html();
    const Html header = Html::element("p", "muted", words(Text::tr("NPU Lens report"))) +
                        Html::element("h1", Html::text(title)) + about;
    return Html::element("div",
                         Html::element("header", header) + Html::element("nav", button + m_navigation) +
                             Html::element("main", body) + Html::data("words", scriptWords(m_language)),
                         {{"id", "page"}, {"lang", htmlLanguageTag(m_language)}});
}

QByteArray htmlDocument(Language language, const QString& title, const Html& page, const Html& otherPage,
                        const QByteArray& timelineData) {
    QStringList parts{"common", "tables", "flame"};
    if (!timelineData.isEmpty())
        parts << "timeline_data"
              << "timeline_paint"
              << "timeline_details"
              << "timeline"
              << "timeline_input";
    QByteArray script = "\"use strict\";\n";
    for (const QString& part : parts + QStringList{"report"})
        script += readSmallText(":/report/" + part + ".js");
    // Should escaping ever fail, the browser still runs no script but ours and asks the network for nothing.
    const QString policy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src 'sha256-" +
                           QCryptographicHash::hash(script, QCryptographicHash::Sha256).toBase64() + '\'';
    const Html all = page + (otherPage.isEmpty() ? Html() : Html::element("template", otherPage)) +
                     (timelineData.isEmpty() ? Html() : Html::data("timeline", timelineData));
    return QString::fromUtf8(readSmallText(":/report/report.html"))
        .arg(htmlLanguageTag(language), policy, Html::text(title).toString(),
             QString::fromUtf8(readSmallText(":/report/report.css")), all.toString(), QString::fromUtf8(script))
        .toUtf8();
}

} // namespace npulens
