#include "core/derive/structure/structure.h"
#include "tests/support/harness.h"
#include "tests/support/transformer_kernels.h"

#include <random>

namespace npulens {

class Structure : public InFolder {
protected:
    using Step = fixture::TransformerStep;
    using Numbers = std::vector<std::int16_t>;

    Dataset open(const std::vector<fixture::ShapedKernel>& kernels) const {
        return openProfile(write("kernel_details.csv", fixture::shapedKernelTable(kernels, 2)));
    }

    /// Expects each compute kernel where the step put it, with and without shapes.
    RankStructure placed(Step step) const {
        RankStructure structure;
        for (const bool hasShapes : {true, false}) {
            const Dataset data = open(step.kernels);
            structure = structureOf(data.profile(), 0);
            EXPECT_EQ(structure.places.size(), 2 * step.places.size());
            QStringList misplaced;
            for (std::size_t row = 0; row < structure.places.size(); ++row) {
                const std::size_t index = row % step.places.size();
                const KernelPlace& place = structure.places[row];
                if (step.kernels[index].core != "COMMUNICATION" &&
                    (phaseName(place.phase) != step.places[index].phase.toStdString() ||
                     place.layer != step.places[index].layer))
                    misplaced << QString("%1 in row %2").arg(step.kernels[index].type).arg(row);
            }
            EXPECT_THAT(misplaced, IsEmpty()) << "with shapes: " << hasShapes;
            for (fixture::ShapedKernel& kernel : step.kernels)
                kernel.inputs = kernel.outputs = QString();
        }
        return structure;
    }
};

TEST_F(Structure, PlacesEachKernelWhateverIsRecomputed) {
    for (const QStringList& block : {fixture::blocks::dense, fixture::blocks::experts, fixture::blocks::unfused})
        for (const auto& [layers, recomputed] : {std::pair(1, 0), {1, 1}, {3, 0}, {3, 2}, {3, 3}, {6, 6}}) {
            SCOPED_TRACE(testing::Message() << block.size() << " kernels, " << layers << " layers, " << recomputed);
            const RankStructure structure =
                placed(Step(std::vector(layers, block)).microbatch(recomputed).microbatch(recomputed).update());
            EXPECT_EQ(structure.layers, layers);
            EXPECT_EQ(structure.kinds.size(), 1U);
            EXPECT_EQ(structure.layersFrom, StructureSource::Kernels);
            EXPECT_EQ(structure.phasesFrom, StructureSource::Kernels);
            ASSERT_EQ(structure.passes.size(), 8U);
            EXPECT_EQ(structure.passes[7].phase, Phase::Backward);
            EXPECT_EQ(structure.passes[7].microbatch, 1);
        }
}

TEST_F(Structure, TellsKindsOfBlockApart) {
    using namespace fixture::blocks;
    const RankStructure structure = placed(Step({dense, experts, dense, experts, experts}).microbatch(5).update());
    ASSERT_EQ(structure.kinds.size(), 2U);
    EXPECT_EQ(structure.kinds[0].layers, (Numbers{0, 2}));
    EXPECT_EQ(structure.kinds[1].layers, (Numbers{1, 3, 4}));
    EXPECT_FALSE(structure.kinds[0].hasExperts);
    EXPECT_TRUE(structure.kinds[1].hasExperts);
}

TEST_F(Structure, KindsOfBlockMayDifferInTheirProjections) {
    using fixture::blocks::dense;
    const QStringList split = QStringList{"RmsNorm", "MatMul", "MatMul"} + dense.mid(1);
    EXPECT_EQ(placed(Step({dense, dense, dense, split, split, split}).microbatch().microbatch().update()).layers, 6);
}

TEST_F(Structure, KeepsTheHeadAndTheLossOutOfTheLayers) {
    const QStringList loss{"Cast", "ReduceMax", "Sub", "Exp", "ReduceSum", "Log"};
    const std::vector<std::pair<QStringList, QStringList>> heads{
        {QStringList{"MatMul"} + loss, {"OnesLike", "Mul", "Cast", "MatMul", "MatMul"}},
        {QStringList{"MatMul"} + loss, {"OnesLike", "Mul", "Add", "MatMul", "MatMul"}},
        {{"RmsNorm", "MatMul", "Gelu", "LayerNorm", "MatMul", "NLLLoss"},
         {"OnesLike", "NLLLossGrad", "MatMul", "MatMul", "LayerNormGrad", "GeluGrad", "MatMul", "MatMul", "RmsNormGrad",
          "Add"}}};
    for (const auto& [forward, backward] : heads)
        for (const auto& [layers, recomputed] : {std::pair(1, 0), {3, 0}, {3, 3}}) {
            SCOPED_TRACE(testing::Message() << backward[2].toStdString() << ", " << layers << ", " << recomputed);
            Step step(std::vector(layers, fixture::blocks::dense));
            step.embedding().forward().add(forward, "forward").add(backward, "backward").backward(recomputed);
            EXPECT_EQ(placed(step.add({"EmbeddingDenseGrad"}, "backward").update()).layers, layers);
        }
}

TEST_F(Structure, ALossInChunksIsForwardAndNotTheHead) {
    const QStringList chunk{"MatMul", "CrossEntropyLoss"};
    const QStringList gradients{"CrossEntropyLossGrad", "MatMul", "MatMul"};
    Step step(std::vector(2, fixture::blocks::dense));
    step.embedding().forward().add(QStringList{"RmsNorm"} + chunk + chunk + chunk, "forward");
    step.add(QStringList{"OnesLike"} + gradients + gradients + gradients + QStringList{"RmsNormGrad", "Add"},
             "backward");
    const RankStructure structure = placed(step.backward().update());
    EXPECT_EQ(std::ranges::count(structure.places, ModelRole::Loss, &KernelPlace::role), 2 * 7);
}

TEST_F(Structure, NeedsNotEveryName) {
    for (const auto& [known, unknown] : {std::pair("SwiGluGrad", "Mul"), {"MatMul", "MyProduct"}}) {
        SCOPED_TRACE(known);
        Step step(std::vector(3, fixture::blocks::dense));
        for (fixture::ShapedKernel& kernel : step.microbatch().update().kernels)
            if (kernel.type == known)
                kernel.type = unknown;
        std::ranges::find(step.kernels, "AI_CORE", &fixture::ShapedKernel::core)->core = "MIX_AIC";
        EXPECT_EQ(placed(step).layers, 3);
    }
}

TEST_F(Structure, ALayerThatTheCaptureCutsIsNoKindOfItsOwn) {
    Step step(std::vector(4, fixture::blocks::dense));
    step.microbatch().microbatch().update();
    // The embedding, one layer, and the next one's norm and projection.
    step.kernels.erase(step.kernels.begin(), step.kernels.begin() + 13);
    const Dataset data = openProfile(write("kernel_details.csv", fixture::shapedKernelTable(step.kernels)));
    EXPECT_EQ(structureOf(data.profile(), 0).layers, 4);
    EXPECT_EQ(structureOf(data.profile(), 0).kinds.size(), 1U);
}

TEST_F(Structure, PassesThroughOneLayerAreNotLayers) {
    Step step({fixture::blocks::dense});
    for (int pass = 0; pass < 4; ++pass)
        step.embedding().forward().add({"RmsNorm", "MatMul", "ArgMaxV2"}, "forward");
    const Dataset data = open(step.kernels);
    EXPECT_EQ(structureOf(data.profile(), 0).layers, 1);
    EXPECT_EQ(structureOf(data.profile(), 0).passes.size(), 8U);
}

TEST_F(Structure, NumbersTheLayersOfAnInterleavedStageThroughItsChunks) {
    Step step(std::vector(2, fixture::blocks::dense));
    step.embedding().forward().send().embedding().forward().send().forward(2).send().forward(2).send();
    step.backward(0, 2).send().backward(0, 2).send().backward().send().backward().update();
    const RankStructure structure = placed(step);
    EXPECT_EQ(structure.layers, 4);
    EXPECT_EQ(structure.chunks, 2);
}

TEST_F(Structure, FindsLayersWithoutAttentionByTheirRepetition) {
    const RankStructure structure = structureOf(
        open(Step(std::vector(5, QStringList{"MatMul", "Gelu"})).embedding().forward().kernels).profile(), 0);
    EXPECT_EQ(structure.layers, 5);
}

TEST_F(Structure, InventsNoLayers) {
    std::mt19937 random(15);
    Step mixed({});
    for (int index = 0; index < 200; ++index) {
        mixed.add({std::array{"MatMul", "Add", "Relu", "Transpose"}[random() % 4]}, {});
        mixed.kernels.back().inputs = QString("%1,64;64,64").arg(random() % 9 + 1);
    }
    const auto loopOf = [](const QStringList& types) { return Step(std::vector(20, types)).forward(); };
    for (const Step& step : {mixed, loopOf({"MatMul"}), loopOf({"MatMul", "Add"}), loopOf({"FlashAttentionScore"}),
                             loopOf({"FlashAttentionScore", "MatMul"}), loopOf({"Add", "Cast"})}) {
        const Dataset data = open(step.kernels);
        const RankStructure& structure = structureOf(data.profile(), 0);
        EXPECT_EQ(structure.layers, 0) << step.kernels[0].type.toStdString() << step.kernels[1].type.toStdString();
        EXPECT_EQ(structure.layersFrom, StructureSource::None);
        EXPECT_THAT(structure.places, Each(testing::Field(&KernelPlace::module, StringId::None)));
    }
}

TEST_F(Structure, TakesLayersAndModulesFromTheHost) {
    std::vector<fixture::Kernel> kernels;
    const auto add = [&kernels](const QString& type, const QStringList& modules) {
        kernels.push_back({.type = type,
                           .core = type == "MatMul" ? "AI_CORE" : "AI_VECTOR_CORE",
                           .stack = {"/work/train.py(7): step"},
                           .modules = QStringList{"DistributedDataParallel_0", "Net_0"} + modules});
    };
    for (int layer = 0; layer < 3; ++layer) {
        const QString block = QString("Block_%1").arg(layer);
        add("MatMul", {block, QString("Linear_%1").arg(2 * layer)});
        add("Tanh", {block});
        add("MatMul", {block, QString("Linear_%1").arg(2 * layer + 1)});
    }
    add("MatMul", {"Linear_6"});
    for (int forward = 9; forward >= 0; --forward)
        kernels.push_back({.type = kernels[forward].type, .core = kernels[forward].core, .forward = forward});
    fixture::writeText({.steps = {kernels, kernels}}, path());

    const Dataset data = openProfile(path());
    const RankStructure& structure = structureOf(data.profile(), 0);
    EXPECT_EQ(structure.layers, 3);
    EXPECT_EQ(structure.layersFrom, StructureSource::Host);
    EXPECT_EQ(structure.phasesFrom, StructureSource::Host);
    const QStringList inBlock{"Net/Block/Linear[0]", "Net/Block", "Net/Block/Linear[1]"};
    ASSERT_EQ(structure.places.size(), 40U);
    for (int row = 0; row < 40; ++row) {
        const KernelPlace& place = structure.places[row];
        const int forward = row % 20 < 10 ? row % 20 : 19 - row % 20;
        EXPECT_EQ(place.phase, row % 20 < 10 ? Phase::Forward : Phase::Backward) << row;
        EXPECT_EQ(place.layer, forward < 9 ? forward / 3 : -1) << row;
        EXPECT_EQ(data.text(place.module), forward < 9 ? inBlock[forward % 3] : "Net/Linear") << row;
    }
}

} // namespace npulens
