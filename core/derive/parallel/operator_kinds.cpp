#include "core/derive/parallel/operator_kinds.h"

#include <QStringList>

#include <algorithm>

namespace npulens {
namespace {

/// So that "all_reduce" and "AllReduce" are one word.
class FoldedName {
public:
    explicit FoldedName(const QString& name) : m_text(name.toLower().remove('_')) {}

    bool has(std::initializer_list<const char*> words) const {
        return std::ranges::any_of(words, [this](const char* word) { return m_text.contains(QLatin1String(word)); });
    }

private:
    QString m_text;
};

} // namespace

OperatorKind operatorKindOf(const QString& type) {
    const FoldedName name(type);
    if (name.has({"dispatch", "fuseddeepmoe", "alltoallvgroupedmatmul", "alltoallallgatherbatchmatmul"}))
        return OperatorKind::Dispatch;
    if (name.has({"combine", "groupedmatmulalltoall", "reducescatteralltoall"}))
        return OperatorKind::Combine;
    return name.has({"matmul"})                                          ? OperatorKind::WithMatmul
           : name.has({"reducescatter"})                                 ? OperatorKind::ReduceScatter
           : name.has({"allreduce", "crossdevicereduce", "quickreduce"}) ? OperatorKind::AllReduce
           : name.has({"allgather"})                                     ? OperatorKind::AllGather
           : name.has({"alltoall"})                                      ? OperatorKind::AllToAll
           : name.has({"broadcast"})                                     ? OperatorKind::Broadcast
           : name.has({"send", "recv", "receive"})                       ? OperatorKind::SendReceive
                                                                         : OperatorKind::Other;
}

QString operatorKindName(OperatorKind kind) {
    static const QStringList names{"allreduce", "reducescatter", "allgather", "alltoall", "broadcast",
                                   "sendrecv",  "dispatch",      "combine",   "matmul",   "other"};
    return names[static_cast<int>(kind)];
}

bool isExpertMatmul(const QString& type) {
    return FoldedName(type).has({"groupedmatmul", "groupedgemm", "gemmgrouped", "groupgemm", "groupproblemshape",
                                 "moegemm", "fusedmoekernel", "moeffn"});
}

} // namespace npulens
