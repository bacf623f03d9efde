#pragma once

#include "core/model/communication.h"

#include <string>

// Functions that interpret the names of kernels, and the names in communication files.
namespace npulens {

/// The hash by which communication files name the group `id`.
QString groupHash(const QString& id);
/// 586 for "hcom_allReduce__586_0_1": the end of its group's hash. noId for a name without one, as NCCL's are.
std::int64_t groupNumberOf(std::string_view operatorName);
bool isPointToPoint(std::string_view operatorName);
/// The family under which the profiler files an operator in its matrix: "allreduce" for "hcom_allReduce__586_0_1".
std::string familyOfOperator(std::string_view name);
/// "hcom_allReduce_" for "hcom_allReduce__586_0_1", as kernel tables give the type.
std::string_view typeOfOperator(std::string_view name);
/// The kernel type that a name reveals: MatMulV2 for "aclnnMm_MatMulCommon_MatMulV2", TransData for
/// "trans_TransData_0", and Conv2D for "Conv2D1".
QString typeInName(const QString& name);
MatrixRow kindOfMatrixRow(std::string_view name);
/// 13 for "step13" and "13"; noId for "step".
std::int32_t stepOfName(std::string_view name);

} // namespace npulens
