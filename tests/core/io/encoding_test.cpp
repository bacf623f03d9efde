#include "tests/support/harness.h"

#include <QStringEncoder>

namespace npulens {
namespace {

class Encodings : public InFolder {
protected:
    /// Each way in which a rule or standard file of format 1 may be stored.
    static QByteArrayList storedForms(const QString& text) {
        QByteArrayList forms{QStringEncoder("GB18030").encode(text)};
        for (const auto encoding : {QStringEncoder::Utf8, QStringEncoder::Utf16LE, QStringEncoder::Utf16BE})
            for (const QString& marked : {text, QString(QChar(QChar::ByteOrderMark) + text)})
                forms.append(QByteArray(QStringEncoder(encoding).encode(marked)));
        return forms;
    }
};

} // namespace

TEST_F(Encodings, StoredRuleFilesOpenWhole) {
    // In GBK the second byte of 昞 is a backslash.
    for (const QByteArray& form : storedForms("# 我们的库\nversion: 1\nlibraries: {packages: [\"模型昞\"]}\n")) {
        const Rules rules = loadRules({write("a.yaml", form)});
        EXPECT_TRUE(rules.libraries.contains({"/x/site-packages/模型昞/a.py"})) << form.toHex().toStdString();
    }
}

TEST_F(Encodings, StoredSuiteFilesOpenWhole) {
    for (const QByteArray& form : storedForms("pytorch_model: [组织/模型]\n"))
        EXPECT_THAT(runCli({"suite", "list", write("a.yaml", form)}).output, mentions("组织/模型"));
}

TEST_F(Encodings, ARuleFileInNoKnownEncodingIsRefused) {
    const QString file = write("a.yaml", "version: 1\n# caf\xE9 \xFF\n");
    EXPECT_THAT(english(failureOf([&file] { loadRules({file}); }).cause), mentions("not UTF-8"));
}

TEST_F(Encodings, GbkInATableChangesNoNumber) {
    const QString table = "周一的采集\nName,Type,Accelerator Core,Start Time(us),Duration(us)\n"
                          "模型,Add,AI_CORE,1736413971411629,1.5\n算子,Add,AI_CORE,1736413971411729,2\n";
    const QString file = write("kernel_details.csv", QStringEncoder("GB18030").encode(table));
    const Dataset data = openProfile(file);
    EXPECT_THAT(columnOf(data, &KernelTable::duration), ElementsAre(1500, 2000));
    EXPECT_THAT(diagnosticCodes(data), IsEmpty());
    EXPECT_EQ(runCli({"ops", file, "--by", "name", "--format", "json"}).json().value("rows").toArray().size(), 2);
}

TEST_F(Encodings, AMarkedTableIsDecodedAcrossItsBlocks) {
    QString table = "Name,Type,Accelerator Core,Start Time(us),Duration(us)\n";
    for (int row = 0; row < 9000; ++row)
        table += QString("😀😀😀😀😀😀算子,Add,AI_CORE,1736413971%1,1\n").arg(100'000 + 2 * row);
    for (const auto encoding : {QStringEncoder::Utf8, QStringEncoder::Utf16LE, QStringEncoder::Utf16BE}) {
        QStringEncoder marked(encoding, QStringEncoder::Flag::WriteBom);
        const Dataset data = openProfile(write("kernel_details.csv", marked.encode(table)));
        EXPECT_EQ(textsOf(data, &KernelTable::name).count("😀😀😀😀😀😀算子"), 9000);
    }
}

} // namespace npulens
