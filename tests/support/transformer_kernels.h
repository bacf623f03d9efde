#pragma once

#include "tests/support/shaped_kernels.h"

#include <QHash>

namespace npulens::fixture {

/// The types of a block's kernels, going forward.
namespace blocks {
inline const QStringList attention{"RmsNorm", "MatMul", "FlashAttentionScore", "MatMul", "Add"};
inline const QStringList dense = attention + QStringList{"RmsNorm", "MatMul", "SwiGlu", "MatMul", "Add"};
inline const QStringList experts =
    attention + QStringList{"RmsNorm",       "MatMul", "SoftmaxV2",     "MoeTokenPermute",   "hcom_alltoallv_",
                            "GroupedMatmul", "SwiGlu", "GroupedMatmul", "MoeTokenUnpermute", "Add"};
inline const QStringList unfusedNorm{"Cast", "Pow", "ReduceMean", "Add", "Rsqrt", "Mul"};
inline const QStringList unfused = unfusedNorm + QStringList{"MatMul",    "MatMul",      "MatMul", "BatchMatMul",
                                                             "SoftmaxV2", "BatchMatMul", "MatMul", "Add"} +
                                   unfusedNorm + QStringList{"MatMul", "Swish", "MatMul", "Mul", "MatMul", "Add"};
} // namespace blocks

/// Writes one step of a transformer, and notes where each kernel belongs. A product takes 100 us for 2 GFLOP,
/// attention 200 us, and any other kernel 10 us.
class TransformerStep {
public:
    struct Place {
        QString phase;
        int layer = -1;
    };
    std::vector<ShapedKernel> kernels;
    std::vector<Place> places;

    explicit TransformerStep(std::vector<QStringList> layers) : m_layers(std::move(layers)) {}

    TransformerStep& add(const QStringList& types, const QString& phase, int layer = -1) {
        for (const QString& type : types) {
            ShapedKernel kernel{.type = type, .microseconds = 10, .core = "AI_VECTOR_CORE"};
            if (type.startsWith("hcom"))
                kernel.core = "COMMUNICATION";
            else if (type.contains("MatMul", Qt::CaseInsensitive))
                kernel = {type, "1000,1000;1000,1000", "1000,1000", 100};
            else if (type.contains("Attention"))
                kernel = {type, "1000,1,128;1000,1,128;1000,1,128", "1000,1,128", 200};
            kernels.push_back(kernel);
            places.push_back({phase, layer});
        }
        return *this;
    }

    /// `first` numbers the layers, as for a later chunk of an interleaved pipeline.
    TransformerStep& forward(int first = 0) {
        for (int layer = 0; layer < std::ssize(m_layers); ++layer)
            add(m_layers[layer], "forward", first + layer);
        return *this;
    }

    /// The layers below `recomputed` run forward again first.
    TransformerStep& backward(int recomputed = 0, int first = 0) {
        for (auto layer = static_cast<int>(m_layers.size()); layer-- > 0;) {
            if (layer < recomputed)
                add(m_layers[layer], "recompute", first + layer);
            add(gradientsOf(m_layers[layer]), "backward", first + layer);
        }
        return *this;
    }

    TransformerStep& embedding() { return add({"GatherV2"}, "forward"); }
    TransformerStep& send() { return add({"hcom_batchSendRecv_"}, {}); }
    TransformerStep& update() { return add({"hcom_allReduce_", "LpNormV2", "ApplyAdamWV2"}, "optimizer"); }

    /// Through the whole model, with its embedding, head and loss.
    TransformerStep& microbatch(int recomputed = 0) {
        const QStringList head = m_layers.back().mid(0, m_layers.back().indexOf("MatMul") + 1);
        embedding().forward().add(head + QStringList{"CrossEntropyLoss"}, "forward");
        add(QStringList{"OnesLike", "CrossEntropyLossGrad"} + gradientsOf(head), "backward");
        return backward(recomputed).add({"EmbeddingDenseGrad"}, "backward");
    }

private:
    static QStringList gradientsOf(QStringList types) {
        static const QHash<QString, QStringList> unusual{{"Add", {}},
                                                         {"Cast", {"Cast"}},
                                                         {"Mul", {"Mul", "Mul"}},
                                                         {"Pow", {"Pow", "Mul", "Add"}},
                                                         {"ReduceMean", {"RealDiv"}},
                                                         {"RmsNorm", {"RmsNormGrad", "Add"}},
                                                         {"Rsqrt", {"Pow", "Mul"}},
                                                         {"hcom_alltoallv_", {"hcom_alltoallv_"}}};
        std::ranges::reverse(types);
        QStringList gradients;
        for (const QString& type : std::as_const(types))
            gradients += unusual.value(type, type.contains("MatMul", Qt::CaseInsensitive) ? QStringList{type, type}
                                                                                          : QStringList{type + "Grad"});
        return gradients;
    }

    std::vector<QStringList> m_layers;
};

} // namespace npulens::fixture
