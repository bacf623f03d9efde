#pragma once

#include "core/result/chart.h"
#include "core/result/finding.h"
#include "core/result/flame_graph.h"
#include "core/result/heat_map.h"
#include "core/result/value.h"

namespace npulens {

struct Picture;

/// A table in a result.
struct Listing {
    QString name; ///< For --table and in JSON; never changes.
    Table table;
    /// If the rows are groups of kernels, those groups. A page can then unfold their stacks.
    std::shared_ptr<const std::vector<Group>> groups;
    /// If the terminal also shows other tables, it shows only this many rows of this table. 0 means all rows.
    std::size_t briefRows = 0;
};

/// A table of items and their values, which a page shows as a panel beside the charts.
struct FactSheet {
    Table table;
};

struct FindingList {
    enum class Style : std::uint8_t {
        Whole,
        Headlines, ///< A line for each finding above a note.
        Verdict,   ///< Only what concerns the cluster, with the evidence folded.
    };

    std::shared_ptr<const Advice> advice;
    Style style = Style::Whole;
};

/// A Text is a paragraph. Formats without pictures leave out the charts.
using ResultBlock = std::variant<Text, Listing, FactSheet, FindingList, BarChart, HeatMap, std::shared_ptr<const Flame>,
                                 std::shared_ptr<const Picture>>;

struct Section {
    Text title;
    std::vector<ResultBlock> blocks;
    QString anchor; ///< In a page. By default the section's number.

    /// Whether it has no text, row or bar.
    bool isEmpty() const;
};

/// What an analysis or a comparison has found, as data in no language and no format. Every renderer and every page
/// shows the same one, so their numbers cannot differ.
struct Result {
    Text title;
    std::vector<Text> summary;
    std::vector<Section> sections;
    /// Why there is nothing to show, and what to capture.
    Text notice;
    /// Set if totals may be too low, unless the summary says so.
    Text warning;
    Diagnostics diagnostics;
    /// What a report should say that it leaves out.
    std::vector<Text> omissions;
    /// By name, the tables that not every profile can fill, with why one may be missing.
    std::map<QString, Text> absentTables;
    /// The profile that findings, flames and lazy rows refer to.
    std::shared_ptr<const Dataset> data;
    /// As a page, it ends with a list of all that it leaves out.
    bool isReport = false;

    /// For commands whose JSON is not the usual "tables", or has more keys.
    std::function<Value::Record()> json;
    /// For commands whose CSV is not their first table.
    std::function<Table()> csv;

    std::vector<const Listing*> listings() const;
    /// Each listing under its name.
    Value::Record tables() const;
    /// Adds a section for the diagnostics. A terminal leaves it out, since it has them on standard error.
    void listNotices();
    /// A copy of the result with only that table. Throws UsageError if there is no table of that name.
    Result onlyTable(const QString& name) const;
};

/// A section that holds one table, under its title.
Section sectionOf(const QString& name, Table table);

/// The last part of the profile's path, marked if the data is synthetic.
Text profileTitle(const Profile& profile);
bool isSynthetic(const Profile& profile);
/// Empty unless data was dropped.
Text partialWarning(const Diagnostics& diagnostics);
Table diagnosticTable(const Diagnostics& diagnostics);

} // namespace npulens
