#include "core/derive/structure/kernel_traits.h"

namespace npulens {
namespace {

class LoweredName {
public:
    using Words = std::initializer_list<std::string_view>;

    explicit LoweredName(const QString& name) : m_text(name.toLower().toStdString()) {}

    bool has(Words words) const {
        return std::ranges::any_of(words, [&](auto word) { return m_text.find(word) != std::string::npos; });
    }
    bool begins(Words words) const {
        return std::ranges::any_of(words, [&](auto word) { return m_text.starts_with(word); });
    }
    bool is(Words words) const { return std::ranges::find(words, m_text) != words.end(); }

private:
    std::string m_text;
};

Traits traitIf(bool holds, Traits traits) {
    return holds ? traits : 0;
}

Traits communicationTraits(const LoweredName& name) {
    const bool runsExperts = name.has({"deepmoe", "ffn", "gmm"});
    return traitIf(name.has({"send", "recv", "receive"}), trait::send) |
           traitIf(name.has({"alltoall", "all_to_all"}), trait::allToAll) |
           traitIf(name.has({"reducescatter", "reduce_scatter"}), trait::reduceScatter) |
           traitIf(name.has({"matmul"}), trait::matrix) |
           traitIf(runsExperts, trait::matrix | trait::activation | trait::experts);
}

Traits matrixTraits(const LoweredName& name) {
    // Libraries put "relu" into the names of plain products, so only gated activations count.
    return trait::matrix | traitIf(name.has({"batchmatmul", "bmm"}), trait::batched) |
           traitIf(name.has({"swiglu", "geglu"}) || name.is({"ffn"}), trait::activation);
}

Traits vectorTraits(const LoweredName& name) {
    const bool measuresGradients = name.has({"lpnorm", "l2norm", "normtwoops", "clipbynorm"});
    const bool isNorm = (name.has({"norm", "ln_fwd", "ln_bwd"}) && !name.has({"normal"}) && !measuresGradients) ||
                        (name.has({"triton"}) && name.has({"rsqrt"}));
    const bool isLoss = name.has({"loss", "crossentropy", "cross_entropy", "mse_kernel", "mse_backward"});
    const bool isLookup = (name.has({"embedding"}) && !name.has({"rotary", "rope"})) ||
                          name.is({"gatherv2", "gather"}) || name.has({"vectorized_gather", "indexselect"});
    // ArgMaxWithValue is any maximum along an axis.
    const bool picksToken = name.has({"argmax", "multinomial", "samplingfrom"}) && !name.has({"withvalue", "pool"});
    return traitIf(isNorm, trait::norm) | traitIf(isLoss, trait::loss) | traitIf(isLookup, trait::lookup) |
           traitIf(name.has({"swiglu", "geglu", "gelu", "silu", "swish", "relu", "act_and_mul"}), trait::activation) |
           traitIf(name.has({"softmax"}) && !name.has({"logsoftmax", "log_softmax", "topk"}) && !isLoss,
                   trait::softmax) |
           traitIf(name.is({"add", "addv2", "inplaceadd"}) || name.has({"cudafunctor_add"}), trait::add) |
           traitIf(name.is({"cast"}) || name.has({"copy_kernel"}), trait::cast) |
           traitIf(name.is({"exp", "log", "div", "realdiv"}) ||
                       name.begins({"reducesum", "reducemean", "logsoftmax"}) || name.has({"::log_kernel"}),
                   trait::lossArithmetic) |
           traitIf(name.is({"pow", "pows", "power", "square"}) || name.has({"pow_tensor_scalar"}), trait::power) |
           traitIf(name.is({"rsqrt"}) || name.has({"rsqrt_kernel"}), trait::inverseRoot) |
           traitIf(name.is({"fill", "fills", "oneslike"}) || name.has({"fillfunctor"}), trait::fill) |
           traitIf(picksToken, trait::sampling) |
           traitIf(name.has({"maxpool", "avgpool", "max_pool", "avg_pool"}), trait::pooling) |
           traitIf(measuresGradients || name.has({"foreach", "multi_tensor_apply"}), trait::overParameters);
}

bool isAttentionKernel(const LoweredName& name, KernelClass kind) {
    // Attention libraries also hold the kernels around it.
    if (name.has({"reshape_and_cache", "kv_indices", "rmsnorm", "act_and_mul", "sampling", "prepare_", "metadata"}))
        return false;
    return kind == KernelClass::Attention || name.has({"gated_delta", "gateddelta", "selective_scan", "selective_state",
                                                       "chunk_scan", "causal_conv1d", "causalconv1d"});
}

} // namespace

Traits traitsOfName(const QString& name, KernelClass kind) {
    const LoweredName lowered(name);
    if (kind == KernelClass::Communication)
        return communicationTraits(lowered);
    const bool looksBackward = lowered.has({"grad", "backprop", "backward", "bwd", "_wrw"});
    if ((lowered.has({"adam"}) && !lowered.has({"hadamard"})) || lowered.is({"sgd"}) ||
        lowered.has({"optimizer", "applymomentum", "applylamb", "lambapply", "lambstage", "fusedsgd", "sgdfunctor",
                     "applyadagrad", "applyrmsprop", "applygradientdescent"}))
        return trait::optimizer;

    Traits traits = isAttentionKernel(lowered, kind)                                  ? trait::attention
                    : kind == KernelClass::Matmul || kind == KernelClass::Convolution ? matrixTraits(lowered)
                                                                                      : vectorTraits(lowered);
    traits |=
        traitIf(lowered.has({"moe", "groupedmatmul", "grouped_gemm", "groupedgemm", "expert", "topk"}), trait::experts);
    traits |= traitIf(lowered.begins({"forward", "backward"}), trait::wholePass);
    // A transposed convolution goes forward with the kernel that gives a convolution's input its gradient.
    if (looksBackward && kind == KernelClass::Convolution && !lowered.has({"filter", "wgrad", "wrw", "weight"}))
        return traits;
    if (looksBackward)
        return traits | trait::backward;
    constexpr Traits withOwnGradient =
        trait::attention | trait::softmax | trait::norm | trait::activation | trait::loss | trait::pooling;
    return traits | traitIf((traits & withOwnGradient) != 0 || lowered.has({"forward"}) ||
                                (kind == KernelClass::Convolution && lowered.begins({"conv"})),
                            trait::forward);
}

} // namespace npulens
