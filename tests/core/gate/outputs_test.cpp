#include "core/gate/gate.h"
#include "core/gate/output_files.h"
#include "tests/support/harness.h"
#include "tests/support/npy_fixture.h"

#include <QDir>
#include <QScopeGuard>

namespace npulens {
namespace {

class GateOutputs : public InFolder {
protected:
    /// From inside the test's folder, by relative paths.
    GateResult check(const QString& before = "golden/", const QString& after = "./produced",
                     const QString& standard = "operator") const {
        const auto goBack = qScopeGuard([from = QDir::currentPath()] { QDir::setCurrent(from); });
        QDir::setCurrent(path());
        return gate(nullptr, {loadStandard(standard), {}, {{before, after}}}, {loadRules()});
    }

    static QStringList arrays(const GateResult& result, bool passed) {
        QStringList names;
        for (const GateCheck& each : result.checks)
            if (each.kind == "accuracy" && each.passed == passed)
                names << each.name;
        return names;
    }

    /// By Python's zipfile, as numpy.savez() does.
    void writeNpz(const QString& name, bool isDeflated,
                  const std::vector<std::pair<QString, QByteArray>>& members) const {
        QStringList arguments{"-c",
                              "import sys, zipfile\n"
                              "with zipfile.ZipFile(sys.argv[1], 'w', int(sys.argv[2])) as z:\n"
                              "    for path in sys.argv[3:]:\n"
                              "        with z.open(path.split('/')[-1], 'w', force_zip64=True) as f:\n"
                              "            f.write(open(path, 'rb').read())",
                              write(name, {}), isDeflated ? "8" : "0"};
        for (const auto& [member, content] : members)
            arguments << write("members/" + member, content);
        ASSERT_EQ(runProgram(NPULENS_PYTHON, arguments).status, 0);
    }

    const QByteArray m_one = fixture::npy<float>("<f4", {1, 2});
    const QByteArray m_other = fixture::npy<float>("<f4", {1, 3});
};

} // namespace

TEST_F(GateOutputs, FollowLinksButNotInCircles) {
    for (const QString side : {"golden", "produced"}) {
        write(side + "/loss.npy", m_one);
        write(side + "-store/logits.npy", side == "golden" ? m_one : m_other);
        QFile::link("../" + side + "-store", path(side + "/more"));
        QFile::link("../" + side, path(side + "-store/back"));
        QFile::link("..", path(side + "/up"));
    }
    EXPECT_THAT(arrays(check(), true), ElementsAre("loss.npy"));
    EXPECT_THAT(arrays(check(), false), ElementsAre("more/logits.npy"));
    EXPECT_TRUE(check("golden/loss.npy", "golden-store/logits.npy").passed());
    QFile::link("nowhere", path("golden/broken"));
    EXPECT_EQ(failureOf([this] { check(); }).file, "golden/broken");
}

TEST_F(GateOutputs, MembersOfNpzPairByName) {
    const QByteArray many = fixture::npy("<i8", std::vector<qint64>(200'000, 7));
    writeNpz("golden/out.npz", false,
             {{"a.npy", m_one},
              {"gone.npy", m_one},
              {"many.npy", many},
              {"损失.npy", m_one},
              {"turned.npy", fixture::npy<float>("<f4", {1, 2, 3, 4, 5, 6}, "(2, 3)")}});
    writeNpz("produced/out.npz", true,
             {{"turned.npy", fixture::npy<float>("<f4", {1, 4, 2, 5, 3, 6}, "(2, 3)", true)},
              {"损失.npy", m_one},
              {"many.npy", many},
              {"a.npy", m_other}});
    EXPECT_THAT(arrays(check(), true), ElementsAre("out.npz/many.npy", "out.npz/损失.npy", "out.npz/turned.npy"));
    EXPECT_THAT(arrays(check(), false), ElementsAre("out.npz/a.npy", "out.npz/gone.npy"));
    EXPECT_THAT(arrays(check("golden/out.npz", "produced/out.npz"), false), ElementsAre("a.npy", "gone.npy"));
}

TEST_F(GateOutputs, DamagedAndPickledNpzAreErrors) {
    const auto cause = [this] { return english(failureOf([this] { check(); }).cause); };
    writeNpz("golden/out.npz", false, {{"a.npy", m_one}});
    const QByteArray whole = readFile(path("golden/out.npz"));
    write("produced/out.npz", whole.chopped(30));
    EXPECT_THAT(cause(), mentions("truncated"));
    write("produced/out.npz", QByteArray(whole).replace(m_one, m_other));
    EXPECT_THAT(cause(), mentions("a.npy is damaged"));
    writeNpz("produced/out.npz", true, {{"a.npy", fixture::npy<float>("|O", {1, 2})}});
    EXPECT_THAT(cause(), mentions("Pickled"));
}

TEST_F(GateOutputs, WhatIsNotReadIsNamedAndNeverAPass) {
    write("golden/logits.pt", "a");
    write("produced/model.safetensors", "b");
    const Outcome outcome = runCli({"gate", "--outputs", path("golden"), path("produced")});
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(outcome.errors, mentions("logits.pt"));
    EXPECT_EQ(runCli({"gate", "--outputs", "", ""}).status, 2);
    write("golden/a.npy", m_one);
    EXPECT_FALSE(check().passed());
    write("produced/a.npy", m_one);
    EXPECT_THAT(english(check().notRun.at(0).reason), mentions("golden/logits.pt, ./produced/model.safetensors"));
}

TEST_F(GateOutputs, AStandardsToleranceForWideIntegersIsAbsolute) {
    const auto passes = [this](qint32 shift, int count, const QByteArray& limits) {
        std::vector<qint32> ids(1000, 100'000);
        write("golden/ids.npy", fixture::npy("<i4", ids));
        std::fill_n(ids.begin(), count, 100'000 + shift);
        write("produced/ids.npy", fixture::npy("<i4", ids));
        return check("golden", "produced", write("own.yaml", "version: 1\naccuracy: {int32: " + limits + '}')).passed();
    };
    EXPECT_FALSE(passes(9, 1000, "[1e-4, 1e-4, 0.1]"));
    EXPECT_TRUE(passes(9, 10, "[1e-4, 0.01, 0.1]"));
    EXPECT_FALSE(passes(9, 11, "[1e-4, 0.01, 0.1]"));
    EXPECT_FALSE(passes(50'000, 1, "[1e-4, 0.01, 0.1]"));
    EXPECT_TRUE(passes(9, 1000, "{tolerance: 9}"));
    EXPECT_FALSE(passes(10, 1, "{tolerance: 9}"));
}

} // namespace npulens
