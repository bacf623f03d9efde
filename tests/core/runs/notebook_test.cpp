#include "core/runs/notebook.h"
#include "tests/support/harness.h"
#include "tests/support/sql_file.h"
#include "tests/support/tuning_day.h"

#include <thread>

namespace npulens {
namespace {

class Notebooks : public InFolder {
protected:
    Notebook own() const { return Notebook(path("data/own.sqlite")); }

    /// Reading is refused with that code too, unless it is only unwritable.
    void expectRefusal(const QString& file, const QString& code) const {
        const auto before = snapshotOf(path("data"));
        EXPECT_EQ(failureOf([&] { Notebook(file).annotate("a", "new", {}); }).code, code);
        fixture::writeRunAtHour(path("day"), 1, 1'000'000);
        const QStringList variables{"NPULENS_NOTEBOOK=" + file};
        const Outcome listed = runCapped({"runs", path("day"), "--format", "json"}, variables);
        const QJsonObject json = listed.json();
        EXPECT_EQ(listed.status, 0);
        EXPECT_EQ(json["tables"]["runs"][0]["status"], "read");
        EXPECT_EQ(json["diagnostics"].toArray().size(), 1);
        EXPECT_EQ(json["diagnostics"][0]["code"].toString(), code);
        EXPECT_THAT(listed.errors, mentions(QFileInfo(file).fileName()));
        EXPECT_EQ(runCapped({"runs", path("day"), "--label", "x"}, variables).status, 3);
        EXPECT_EQ(runCapped({"info", path("day"), "--run", "day"}, variables).status, 0);
        EXPECT_EQ(snapshotOf(path("data")), before);
    }
};

TEST_F(Notebooks, ReadingMakesNoFile) {
    EXPECT_THAT(own().notes().byId, IsEmpty());
    EXPECT_FALSE(QFile::exists(path("data")));
}

TEST_F(Notebooks, TextStaysText) {
    const QString note = "'); DROP TABLE runs; --\n融合 \"loss\"";
    own().annotate("007", " two\n words ", note);
    EXPECT_EQ(own().notes().of("007"), (RunNote{"two words", note}));
}

TEST_F(Notebooks, TwoWritersLoseNothingOfEachOther) {
    constexpr int count = 15;
    const auto writeAll = [this](bool ofLabels) {
        for (int run = 0; run < count; ++run) {
            const std::optional<QString> text = QString::number(run);
            own().annotate(*text, ofLabels ? text : std::nullopt, ofLabels ? std::nullopt : text);
        }
    };
    std::thread other(writeAll, true);
    writeAll(false);
    other.join();
    for (int run = 0; run < count; ++run)
        EXPECT_EQ(own().notes().of(QString::number(run)), (RunNote{QString::number(run), QString::number(run)}));
}

TEST_F(Notebooks, ACrashInTheMiddleOfAWriteLosesNothingThatWasSaved) {
    own().annotate("a", "saved", {});
    const QByteArray saved = readFile(own().path());
    // A tiny cache makes SQLite write into the file before the commit, which never comes.
    runProgram(NPULENS_PYTHON, {"-c",
                                "import os, sqlite3, sys\n"
                                "db = sqlite3.connect(sys.argv[1])\n"
                                "db.execute('PRAGMA cache_size = 1')\n"
                                "db.execute('UPDATE runs SET label = zeroblob(1000000)')\n"
                                "os._exit(1)",
                                own().path()});
    ASSERT_NE(readFile(own().path()), saved);
    EXPECT_EQ(own().notes().of("a").label, "saved");
}

TEST_F(Notebooks, ALockedOneSaysSo) {
    own().annotate("a", "saved", {});
    fixture::SqlFile other(own().path());
    other.run("BEGIN IMMEDIATE");
    EXPECT_EQ(failureOf([&] { Notebook(own().path(), std::chrono::milliseconds(1)).pin("a"); }).code, "busy-notebook");
}

TEST_F(Notebooks, ANewerOneIsLeftAsItIs) {
    own().annotate("a", "saved", {});
    fixture::SqlFile(own().path()).run("PRAGMA user_version = 2");
    expectRefusal(own().path(), "newer-notebook");
}

TEST_F(Notebooks, ADamagedOneIsLeftAsItIs) {
    own().annotate("a", "saved", {});
    const QByteArray whole = readFile(own().path());
    expectRefusal(write("data/cut.sqlite", whole.first(whole.size() / 2)), "damaged-notebook");
    expectRefusal(write("data/text.sqlite", "x"), "damaged-notebook");
    // The last page is of the cache, which a label does not touch.
    const QString scarred = write("data/scarred.sqlite", whole.chopped(4096) + QByteArray(4096, '\x7f'));
    expectRefusal(scarred, "damaged-notebook");
    fixture::SqlFile(path("data/other.sqlite")).run("CREATE TABLE mine (a)");
    expectRefusal(path("data/other.sqlite"), "damaged-notebook");
}

TEST_F(Notebooks, AnUnwritableOneIsToldOf) {
    expectRefusal(write("data/file", "in the way") + "/own.sqlite", "unwritable-notebook");
}

TEST_F(Notebooks, AnExportHoldsOnlyTheChosenNotes) {
    own().annotate("a", "shared", "a note");
    own().annotate("b", "private", {});
    own().setDesk("/home/me/day", {{"run", "a"}});
    own().storeSummaries({{"/home/me/day", "stamp", "content"}}, "method");
    const QByteArray bytes = own().exported(QStringList{"a"});
    EXPECT_FALSE(bytes.contains("private") || bytes.contains("/home/me"));
    EXPECT_EQ(Notebook(write("sent.sqlite", bytes)).notes().byId,
              (QMap<QString, RunNote>{{"a", {"shared", "a note"}}}));
}

TEST_F(Notebooks, AnImportLosesNothingOfEitherSideAndIsDoneOnce) {
    const Notebook theirs(path("theirs.sqlite"));
    own().annotate("both", "mine", "same\nonly mine");
    own().annotate("longer", {}, "begun");
    own().pin("longer");
    theirs.annotate("both", "theirs", "same\nonly theirs");
    theirs.annotate("longer", "named", "begun and finished");
    theirs.annotate("new", "fresh", {});
    theirs.pin("new");

    const ImportOutcome outcome = own().importFrom(theirs.path());
    EXPECT_EQ(outcome.changed, 3);
    EXPECT_EQ(outcome.conflicts.size(), 1);
    const RunNotes merged = own().notes();
    EXPECT_EQ(merged.of("both"), (RunNote{"mine", "same\nonly mine\nonly theirs\n[theirs]"}));
    EXPECT_EQ(merged.of("longer").label + ": " + merged.of("longer").note, "named: begun and finished");
    EXPECT_EQ(merged.pinnedAmong(std::vector<RunSummary>{{.id = "new"}, {.id = "longer"}}), 1);
    EXPECT_EQ(merged.pinnedAmong(std::vector<RunSummary>{{.id = "both"}, {.id = "new"}}), 1);
    EXPECT_EQ(own().importFrom(theirs.path()).changed, 0);

    EXPECT_EQ(failureOf([&] { own().importFrom(write("junk", "junk")); }).code, "damaged-notebook");
    EXPECT_EQ(failureOf([&] { own().importFrom(write("empty", "")); }).code, "damaged-notebook");
    EXPECT_EQ(failureOf([&] { own().importFrom(path("absent")); }).code, "missing-path");
    EXPECT_EQ(own().notes(), merged);
}

} // namespace
} // namespace npulens
