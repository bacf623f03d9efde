#include "core/derive/work/work_models.h"

#include "core/derive/work/peak.h"
#include "core/model/operator_names.h"

namespace npulens {

WorkModels::WorkModels(const Profile& profile)
    : m_strings(*profile.strings), m_rules(workRulesOf(profile)), m_usesTf32(m_rules.tf32Kernels) {
    for (const WorkFormula& formula : m_rules.formulas) {
        m_types.add(formula.types);
        m_operators.add(formula.operators);
    }
}

const WorkModel& WorkModels::of(const Rank& rank, qsizetype row) {
    const KernelTable& kernels = rank.kernels;
    const bool isGpu = rank.info.isGpu;
    const StringId type = kernels.typeOrName(row);
    const WorkFormula* formula = formulaOf(rank, row, isGpu ? kernels.hostOperator[row] : type);
    // On an NPU, all types without a formula have the same work for the same shapes.
    const Key key{{isGpu || formula != nullptr ? type : StringId::None, kernels.inputShapes[row],
                   kernels.inputDtypes[row], kernels.inputFormats[row], kernels.outputDtypes[row],
                   kernels.outputFormats[row], isGpu ? kernels.hostOperator[row] : kernels.outputShapes[row],
                   kernels.operatorCall[row].arguments}};
    const auto found = m_models.constFind(key);
    return found != m_models.cend() ? *found : *m_models.insert(key, make(rank, row, formula));
}

const WorkFormula* WorkModels::formulaOf(const Rank& rank, qsizetype row, StringId subject) {
    if (const auto found = m_formulas.constFind(subject); found != m_formulas.cend())
        return *found;
    const bool isKernelName = !rank.info.isGpu && rank.kernels.type[row] == StringId::None;
    const QString name = isKernelName ? typeInName(m_strings.text(subject)) : m_strings.text(subject);
    const std::optional<std::size_t> fitting = (rank.info.isGpu ? m_operators : m_types).of(name);
    return m_formulas[subject] = fitting ? &m_rules.formulas[*fitting] : nullptr;
}

WorkModel WorkModels::make(const Rank& rank, qsizetype row, const WorkFormula* formula) const {
    const KernelTable& kernels = rank.kernels;
    const auto text = [&](QList<StringId> KernelTable::*column) { return m_strings.text((kernels.*column)[row]); };
    WorkModel model{.hasShapes =
                        kernels.inputShapes[row] != StringId::None || kernels.outputShapes[row] != StringId::None,
                    .hasFormula = formula != nullptr};
    // An operator lists no outputs, so without a formula not even its bytes are known.
    if (model.hasShapes && (formula != nullptr || !rank.info.isGpu)) {
        const auto in = Tensors::parse(text(&KernelTable::inputShapes), text(&KernelTable::inputDtypes),
                                       text(&KernelTable::inputFormats));
        const auto out = Tensors::parse(text(&KernelTable::outputShapes), text(&KernelTable::outputDtypes),
                                        text(&KernelTable::outputFormats));
        const QStringList arguments = m_strings.text(kernels.operatorCall[row].arguments).split(';');
        model.shapes = in && out ? workOfShapes(formula, {*in, *out, arguments}) : ShapeWork::misfit();
    }
    Precision& precision = model.shapes.precision;
    if (precision == Precision::Unknown)
        precision = precisionOf(
            dtypeAt(text(&KernelTable::inputDtypes), formula != nullptr ? formula->places.value("precision") : 0));
    if (precision == Precision::Float && rank.info.isGpu && m_usesTf32(text(&KernelTable::name)))
        precision = Precision::Hf32;
    return model;
}

} // namespace npulens
