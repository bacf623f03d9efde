#include "core/import/assemble/operator_shapes.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace npulens {
namespace {

/// Empty for what is no tensor.
QString dtypeOfTorchType(const QString& type) {
    static const QHash<QString, QString> dtypes{
        {"c10::BFloat16", "DT_BF16"}, {"c10::Half", "FLOAT16"}, {"float", "FLOAT"},         {"double", "DOUBLE"},
        {"long int", "INT64"},        {"long", "INT64"},        {"int", "INT32"},           {"short int", "INT16"},
        {"short", "INT16"},           {"signed char", "INT8"},  {"unsigned char", "UINT8"}, {"bool", "BOOL"}};
    return type.startsWith("c10::Float") ? type.sliced(5).toUpper() : dtypes.value(type);
}

} // namespace

OperatorInputs readOperatorInputs(std::string_view json, StringPool& strings) {
    const QJsonArray lists = QJsonDocument::fromJson(bytesOf(json).toByteArray()).array();
    const auto column = [&](int index, const auto& spell) {
        QStringList texts;
        for (const auto& input : lists.at(index).toArray())
            texts << spell(input);
        return texts.join(QString()).isEmpty() ? StringId::None : strings.intern(texts.join(';').toStdString());
    };
    const auto spellShape = [](const QJsonValue& shape) {
        QStringList sizes;
        // A list of tensors has no one shape.
        for (const auto& size : shape.toArray())
            if (!size.isArray())
                sizes << (size.isDouble() ? QString::number(size.toInteger(-1)) : "?");
        return sizes.join(',');
    };
    return {column(0, spellShape), column(1, [](const QJsonValue& type) { return dtypeOfTorchType(type.toString()); }),
            column(2, [](const QJsonValue& value) { return value.toString().remove(';'); })};
}

void takeOperatorShapes(KernelTable& kernels, const TaskMatch& match, const LaunchJoin& launches, StringPool& strings) {
    QHash<StringId, OperatorInputs> known;
    for (qsizetype row = 0; row < kernels.size(); ++row) {
        const DeviceTask* task = match.taskOfKernel[row];
        const HostOperator* op = task != nullptr ? launches.operatorOf(*task) : nullptr;
        // The kernels of a replayed graph do not come from the operator around its launch.
        if (op == nullptr || kernels.role.at(row) != KernelRole::Compute || kernels.graph.at(row) != noId)
            continue;
        auto inputs = known.find(op->inputs);
        if (inputs == known.end())
            inputs = known.insert(op->inputs, readOperatorInputs(strings.view(op->inputs), strings));
        kernels.inputShapes[row] = inputs->shapes;
        kernels.inputDtypes[row] = inputs->dtypes;
        kernels.operatorCall[row] = {static_cast<std::uint32_t>(launches.operators().indexOf(op)) + 1,
                                     inputs->arguments};
    }
}

} // namespace npulens
