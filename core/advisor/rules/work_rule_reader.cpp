#include "core/advisor/rules/work_rule_reader.h"

#include "core/advisor/rules/rule_values.h"

#include <cmath>

namespace npulens {
namespace {

double readFigureWithin(const RuleNode& node, double least, double most) {
    if (node.number() < least || node.number() > most)
        node.fail(Text::tr("A number from %1 to %2 is expected.")
                      .arg(QString::number(least))
                      .arg(QString::number(most, 'f', 0)));
    return node.number();
}

int readWholeWithin(const RuleNode& node, int least, int most) {
    const double number = readFigureWithin(node, least, most);
    if (number != std::floor(number))
        node.fail(Text::tr("A whole number is expected."));
    return static_cast<int>(number);
}

/// One number stands for 16 bits.
ByPrecision readByPrecision(const RuleNode& node, double unit, ByPrecision figures) {
    constexpr double least = 0.001;
    constexpr double most = 1e6;
    if (!node.isMap()) {
        figures.values[0] = readFigureWithin(node, least, most) * unit;
        return figures;
    }
    node.allowKeys(precisionNames);
    node.requireValues(precisionNames);
    for (const auto& [name, figure] : node.entries())
        figures.values[precisionNames.indexOf(name)] = readFigureWithin(figure, least, most) * unit;
    if (figures[Precision::Half] == 0)
        node.required("fp16");
    return figures;
}

void readChip(const RuleNode& node, Chip& chip) {
    const QStringList keys{"names", "cores", "mhz", "flops_per_cycle", "tflops", "memory_gb_per_s"};
    node.allowKeys(keys);
    node.requireValues(keys);
    chip.names += readPatterns(node["names"], NameKind::Kernel);
    if (node["cores"])
        chip.cores = readWholeWithin(node["cores"], 1, 100'000);
    if (node["mhz"])
        chip.megahertz = readFigureWithin(node["mhz"], 100, 10'000);
    if (node["flops_per_cycle"])
        chip.flopsPerCycle = readByPrecision(node["flops_per_cycle"], 1, chip.flopsPerCycle.value_or(ByPrecision()));
    if (node["tflops"])
        chip.flopsPerSecond = readByPrecision(node["tflops"], 1e12, chip.flopsPerSecond.value_or(ByPrecision()));
    if (node["memory_gb_per_s"])
        chip.bytesPerSecond = readFigureWithin(node["memory_gb_per_s"], 10, 1e6) * 1e9;
    if (!chip.flopsPerSecond && !(chip.cores && chip.megahertz))
        node.fail(Text::tr("A chip needs tflops, or both cores and mhz."));
}

ShapeFormula readShapeFormula(const RuleNode& node) {
    auto formula = ShapeFormula::parse(node.string());
    if (const Text* mistake = std::get_if<Text>(&formula))
        node.fail(*mistake);
    return std::get<ShapeFormula>(std::move(formula));
}

void readWorkFormula(const RuleNode& node, WorkFormula& formula) {
    const QStringList keys{"types", "operators", "family", "flops", "bytes", "at"};
    const QStringList places{"precision", "query_rope", "causal",   "lengths",   "blocks",    "sequence_axis",
                             "stride",    "padding",    "dilation", "gradients", "transposed"};
    node.allowKeys(keys);
    node.requireValues(keys);
    formula.types += readPatterns(node["types"], NameKind::Word);
    formula.operators += readPatterns(node["operators"], NameKind::Operator);
    if (node["family"]) {
        formula.family = static_cast<WorkFamily>(node["family"].oneOf(workFamilyNames));
        formula.flops = {};
    }
    if (node["flops"])
        formula.flops = readShapeFormula(node["flops"]);
    if (const RuleNode bytes = node["bytes"]) {
        formula.hasUnknownBytes = bytes.string().trimmed().toLower() == "unknown";
        formula.bytes = formula.hasUnknownBytes ? ShapeFormula() : readShapeFormula(bytes);
    }
    node["at"].allowKeys(places);
    node["at"].requireValues(places);
    for (const auto& [name, place] : node["at"].entries())
        formula.places[name] = readWholeWithin(place, 0, 999);
    if (formula.types.isEmpty() && formula.operators.isEmpty())
        node.fail(Text::tr("A formula needs types or operators."));
    if (!formula.family && formula.flops.terms.empty() && formula.bytes.terms.empty() && !formula.hasUnknownBytes)
        node.fail(Text::tr("A formula needs family, flops or bytes."));
}

/// An entry with a known id changes that one. The entries of this file come before those of earlier files.
template <typename Entry>
void layEntriesOver(const RuleNode& node, std::vector<Entry>& entries, void (*read)(const RuleNode&, Entry&)) {
    std::ptrdiff_t place = 0;
    for (const auto& [id, settings] : node.entries()) {
        Entry entry{id};
        const auto known = std::find_if(entries.begin() + place, entries.end(), [&entry](const Entry& each) {
            return each.id.compare(entry.id, Qt::CaseInsensitive) == 0;
        });
        if (known != entries.end()) {
            entry = *known;
            entries.erase(known);
        }
        read(settings, entry);
        entries.insert(entries.begin() + place++, std::move(entry));
    }
}

} // namespace

void addWorkRules(const RuleNode& node, WorkRules& rules) {
    node.allowKeys({"flops_per_cycle", "tf32_kernels", "chips", "formulas", "link_gb_per_s"});
    node.requireValues({"flops_per_cycle"});
    if (node["flops_per_cycle"])
        rules.flopsPerCycle = readByPrecision(node["flops_per_cycle"], 1, rules.flopsPerCycle);
    rules.tf32Kernels += readPatterns(node["tf32_kernels"], NameKind::Kernel);
    layEntriesOver(node["chips"], rules.chips, readChip);
    layEntriesOver(node["formulas"], rules.formulas, readWorkFormula);

    const QStringList links{"hccs_per_peer", "hccs", "sio", "rdma", "pcie"};
    node["link_gb_per_s"].allowKeys(links);
    node["link_gb_per_s"].requireValues(links);
    for (const auto& [name, rate] : node["link_gb_per_s"].entries())
        rules.linkRates[name] = readFigureWithin(rate, 0.1, 1e5);
}

} // namespace npulens
