#pragma once

#include "widgets/state/session.h"

#include <QWidget>

class QTabWidget;

namespace npulens {

class SummaryArea;

/// Any Result: its words, a tab for each picture, and below them a tab for each table and list of findings. Where
/// there is room, the first picture stands beside the others.
class ResultView : public QWidget {
public:
    /// The names of its parts begin with `name`.
    ResultView(Session& session, const QString& name);

    void setResult(std::shared_ptr<const Result> result);
    /// Empty unless a listing is in view.
    QString listingInView() const;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    using Tabs = std::vector<std::pair<QWidget*, Text>>;
    struct Contents {
        std::vector<Text> paragraphs;
        Tabs pictures;
        Tabs tables;
        Tabs emptyTables;
        bool needsWholeWidth = false;
    };

    void add(const Section& section, const ResultBlock& block, Contents& contents);
    QWidget* showTable(const QString& key, const Table& table);
    QWidget* showFindings(const QString& key, const FindingList& findings);
    QWidget* showChart(const QString& key, const BarChart& chart);
    QWidget* showFlame(const QString& key, const Flame& flame);
    QWidget* showPicture(const QString& key, const Picture& picture);
    /// For the present size.
    void arrange();
    void limitPictures();
    /// Parts are made once and kept, and with them their sort order, and what Back has noted of them.
    template <typename Make>
    auto* part(const QString& key, Make make);

    Session& m_session;
    QString m_name;
    std::shared_ptr<const Result> m_result = std::make_shared<const Result>();
    SummaryArea* m_words;
    QTabWidget* m_firstPicture;
    QTabWidget* m_pictures;
    QTabWidget* m_tables;
    Contents m_contents;
    std::map<QString, QWidget*> m_parts;
};

} // namespace npulens
