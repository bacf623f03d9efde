#include "tests/support/german_locale.h"
#include "tests/support/harness.h"

#include <archive.h>
#include <archive_entry.h>

namespace npulens {
namespace {

struct Entry {
    QByteArray name;
    QByteArray content;
    QByteArray link;
    int repeats = 1;
    bool isHardLink = false;
};

const QByteArray tableOf700 = "Name,Type,Accelerator Core,Start Time(us),Duration(us)\na,A,AI_CORE,1,0.7\n";

QByteArray tableIn(const QByteArray& folder) {
    return folder + "/ASCEND_PROFILER_OUTPUT/kernel_details.csv";
}

class Archives : public InFolder {
protected:
    void SetUp() override {
        fixture::writeText({.steps = {{{.duration = 700, .stack = {"a.py(1): f"}}}}}, path("性能 数据_ascend_pt"));
        for (const QString& file : snapshotOf(path()).keys())
            profile.push_back({file.toUtf8(), readFile(path(file))});
        ASSERT_TRUE(QDir(path()).mkdir("temporary"));
    }

    /// The name's end chooses the format, and a lone ".gz" holds one file.
    QString pack(const QString& name, const std::vector<Entry>& entries) const {
        const std::unique_ptr<archive, int (*)(archive*)> out(archive_write_new(), &archive_write_free);
        if (name.endsWith(".zip"))
            archive_write_set_format_zip(out.get());
        else
            name.contains(".tar") ? archive_write_set_format_gnutar(out.get())
                                  : archive_write_set_format_raw(out.get());
        if (name.endsWith(".gz"))
            archive_write_add_filter_gzip(out.get());
        if (name.endsWith(".zst"))
            archive_write_add_filter_zstd(out.get());
        EXPECT_EQ(archive_write_open_filename(out.get(), path(name).toUtf8()), ARCHIVE_OK);
        for (const Entry& each : entries) {
            const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                                 &archive_entry_free);
            archive_entry_set_pathname(entry.get(), each.name);
            archive_entry_set_mode(entry.get(), (each.name.endsWith('/')                  ? AE_IFDIR
                                                 : each.link.isEmpty() || each.isHardLink ? AE_IFREG
                                                                                          : AE_IFLNK) |
                                                    0755);
            (each.isHardLink ? archive_entry_set_hardlink : archive_entry_set_symlink)(
                entry.get(), each.link.isEmpty() ? nullptr : each.link.constData());
            archive_entry_set_size(entry.get(), each.content.size() * each.repeats);
            EXPECT_GE(archive_write_header(out.get(), entry.get()), ARCHIVE_WARN);
            for (int round = 0; round < each.repeats && !each.content.isEmpty(); ++round)
                archive_write_data(out.get(), each.content.constData(), each.content.size());
        }
        return path(name);
    }

    /// With a temporary folder of its own, which must be empty afterwards.
    Outcome run(const QString& input, const QStringList& locale = {}) const {
        Outcome outcome = runCapped({"ops", input, "--by", "stack", "--format", "json"},
                                    locale + QStringList{"TMPDIR=" + path("temporary")});
        EXPECT_TRUE(QDir(path("temporary")).isEmpty());
        return outcome;
    }

    static void expectTheProfile(const Outcome& outcome) {
        const QJsonObject result = outcome.json();
        EXPECT_EQ(result["total_ns"], 700);
        EXPECT_EQ(result["rows"][0]["stack"], QJsonArray{"a.py(1): f"});
    }

    std::vector<Entry> profile;
};

} // namespace

TEST_F(Archives, OpenInEachFormatAndLocale) {
    const std::vector<QStringList> locales{
        {"LC_ALL=C.UTF-8"}, {"LC_ALL=C"}, germanLocale(path("locales"), "ISO-8859-1")};
    for (const char* name : {"任务 1.zip", "a.tar", "a.tar.gz", "a.tar.zst"}) {
        for (const QStringList& locale : locales) {
            SCOPED_TRACE(std::string(name) + ' ' + locale.last().toStdString());
            const Outcome outcome = run(pack(name, profile), locale);
            expectTheProfile(outcome);
            EXPECT_EQ(outcome.json().value("diagnostics"), QJsonArray());
        }
    }
}

TEST_F(Archives, SingleFilesMayBeCompressed) {
    for (const Entry& file : profile) {
        if (file.name.endsWith("trace_view.json") || file.name.endsWith(".csv")) {
            pack(file.name + ".gz", {file});
            ASSERT_TRUE(QFile::remove(path(file.name)));
        }
    }
    expectTheProfile(run(path("性能 数据_ascend_pt")));
}

TEST_F(Archives, NothingLandsOutsideTheTemporaryFolder) {
    std::vector<Entry> entries{{"../up.txt", "x"},
                               {"../../up.txt", "x"},
                               {path("absolute.txt").toUtf8(), "x"},
                               {"link", {}, path().toUtf8()},
                               {"link/through.txt", "x"}};
    entries.insert(entries.end(), profile.begin(), profile.end());
    const QString file = pack("a.tar", entries);
    const auto before = snapshotOf(path());
    const Outcome outcome = run(file);
    expectTheProfile(outcome);
    EXPECT_THAT(outcome.errors, testing::AllOf(mentions("ignored-entries"), mentions("ignored: 4")));
    EXPECT_EQ(snapshotOf(path()), before);
}

TEST_F(Archives, OneThatIsCutKeepsItsWholeFilesAndIsPartial) {
    profile.push_back({"log.txt", QByteArray(100'000, 'x')});
    const Outcome outcome = run(write("cut.tar", readFile(pack("a.tar", profile)).chopped(50'000)));
    expectTheProfile(outcome);
    EXPECT_EQ(outcome.json().value("partial"), true);
    EXPECT_THAT(run(write("text.zip", "no archive")).errors, mentions("damaged-archive"));
}

TEST_F(Archives, AWrongGzipChecksumMakesTotalsPartial) {
    // Enough after the last entry that reading the entries does not reach the checksum.
    const QByteArray tar = readFile(pack("a.tar", profile)) + QByteArray(300'000, '\0');
    for (const auto& [name, content] : {std::pair("a.tar.gz", tar), {"kernel_details.csv.gz", tableOf700}}) {
        QByteArray packed = readFile(pack("packed.gz", {{"file", content}}));
        EXPECT_EQ(run(write(name, packed)).json().value("partial"), false);
        packed[packed.size() - 8] ^= 1;
        const Outcome outcome = run(write(name, packed));
        EXPECT_EQ(outcome.json().value("partial"), true);
        EXPECT_THAT(outcome.errors, mentions("damaged-archive"));
        QFile::remove(path(name));
    }
}

TEST_F(Archives, ASmallGzipFileMayHaveSeveralMembersAndBeCut) {
    const QByteArray packed =
        readFile(
            pack("1.gz", {{"file", "Name,Type,Accelerator Core,Start Time(us),Duration(us)\na,A,AI_CORE,1,1\n"}})) +
        readFile(pack("2.gz", {{"file", "b,B,AI_CORE,3,2\n"}}));
    for (const int cut : {0, 4}) {
        const QJsonObject result = run(write("lone/kernel_details.csv.gz", packed.chopped(cut))).json();
        EXPECT_EQ(result["total_ns"], 3000);
        EXPECT_EQ(result["partial"], cut > 0);
    }
}

TEST_F(Archives, WhatMacOsAddsIsNoCapture) {
    profile.push_back({"__MACOSX/b_ascend_pt/ASCEND_PROFILER_OUTPUT/._kernel_details.csv", "x"});
    const Outcome outcome = run(pack("a.zip", profile));
    expectTheProfile(outcome);
    EXPECT_EQ(outcome.errors, "");
}

TEST_F(Archives, PastALimitAreRefusedByName) {
    const Outcome bomb = run(pack("bomb.tar.zst", {{"kernel_details.csv", QByteArray(1 << 20, '0'), {}, 400}}));
    EXPECT_EQ(bomb.status, 3);
    EXPECT_THAT(bomb.errors, mentions("more than 300 times"));
    EXPECT_THAT(run(pack("many.tar.zst", std::vector<Entry>(200'001, {"a/"}))).errors,
                mentions("more than 200000 entries"));
}

TEST_F(Archives, LinksWithinThemAreRead) {
    const Outcome outcome = run(pack("a.tar", {{"rank3/ASCEND_PROFILER_OUTPUT", {}, "../rank2/ASCEND_PROFILER_OUTPUT"},
                                               {tableIn("rank0"), tableOf700},
                                               {tableIn("rank1"), {}, tableIn("rank0"), 1, true},
                                               {tableIn("rank2"), {}, "../../" + tableIn("rank1")}}));
    EXPECT_EQ(outcome.json().value("total_ns"), 4 * 700);
    EXPECT_EQ(outcome.json().value("partial"), false);
}

TEST_F(Archives, ALinkToDataOutsideIsNamedAndPartial) {
    const Outcome outcome = run(
        pack("a.tar", {{"notes.txt", {}, "/notes.txt"}, {tableIn("rank0"), tableOf700}, {"rank1", {}, "../rank1"}}));
    EXPECT_EQ(outcome.json().value("partial"), true);
    EXPECT_THAT(outcome.errors, mentions("The first is rank1"));
}

TEST_F(Archives, NamesThatAreNoTextStayApart) {
    std::vector<Entry> entries;
    for (const QByteArray& folder : QByteArrayList{"caf#1", "caf#2", "gbk#"}) {
        entries.push_back({folder + "/profiler_info_" + QByteArray::number(entries.size() / 2) + ".json", "{}"});
        entries.push_back({tableIn(folder), tableOf700});
    }
    // Latin-1 and GBK. The writer would mark such names in a zip as UTF-8, which Windows does not.
    QByteArray zip = readFile(pack("a.zip", entries));
    const auto encode = [](QByteArray& text) {
        text.replace("caf#1", "caf_\xe9").replace("caf#2", "caf_\xe8").replace("gbk#", "\xd0\xd4\xc4\xdc");
    };
    encode(zip);
    for (Entry& entry : entries)
        encode(entry.name);
    for (const QString& file : {pack("a.tar", entries), write("a.zip", zip)})
        EXPECT_EQ(run(file).json().value("total_ns"), 3 * 700) << file.toStdString();
}

TEST_F(Archives, AnUnknownMethodIsCalledThatAndCostsOnlyItsFiles) {
    QByteArray zip = readFile(pack("a.zip", {{tableIn("rank0"), tableOf700}, {tableIn("rank1"), tableOf700}}));
    constexpr char deflate64 = 9;
    zip[8] = zip[zip.indexOf("PK\x01\x02") + 10] = deflate64;
    const Outcome outcome = run(write("a.zip", zip));
    EXPECT_EQ(outcome.json().value("total_ns"), 700);
    EXPECT_EQ(outcome.json().value("partial"), true);
    EXPECT_THAT(outcome.errors, testing::AllOf(mentions("unsupported compression method"), mentions(tableIn("rank0")),
                                               Not(mentions("damaged")), Not(mentions("ZIP"))));
    for (const char* name : {"b.zip", "b.7z"})
        EXPECT_THAT(run(write(name, "7z\xbc\xaf\x27\x1c")).errors, mentions("unsupported compression method"));
    EXPECT_THAT(run(write("text.zip", "no archive")).errors, mentions("damaged or truncated. Copy"));
}

TEST_F(Archives, CompressedFilesCountTowardTheLimitTogether) {
    const QByteArray member = readFile(pack("member.gz", {{"file", QByteArray(1 << 20, '\n')}}));
    const QByteArray table = readFile(pack("head.gz", {{"file", tableOf700}})) + member.repeated(100);
    std::vector<Entry> entries;
    for (const char* rank : {"job/rank0", "job/rank1", "job/rank2"}) {
        entries.push_back({tableIn(rank) + ".gz", table});
        write(entries.back().name, table);
    }
    for (const QString& input : {pack("a.zip", entries), path("job")}) {
        const Outcome outcome = run(input);
        EXPECT_EQ(outcome.status, 3);
        EXPECT_THAT(outcome.errors, mentions("more than 300 times"));
    }
}

} // namespace npulens
