#pragma once

#include <QStringList>

namespace npulens {

/// As canonicalDtype() spells them.
inline const QStringList knownDtypeNames =
    QString("FLOAT FLOAT16 BF16 DOUBLE BOOL INT2 INT4 INT8 INT16 INT32 INT64 INT128 UINT1 UINT2 UINT8 UINT16 UINT32 "
            "UINT64 COMPLEX32 COMPLEX64 COMPLEX128 QINT8 QINT16 QINT32 QUINT8 QUINT16 HIFLOAT4 HIFLOAT8 FLOAT8_E5M2 "
            "FLOAT8_E4M3FN FLOAT8_E8M0 FLOAT6_E3M2 FLOAT6_E2M3 FLOAT4_E2M1 FLOAT4_E1M2 STRING STRING_REF RESOURCE "
            "VARIANT DUAL DUAL_SUB_INT8 DUAL_SUB_UINT8")
        .split(' ');

/// "float64", "torch.double" and "DT_DOUBLE" are all "DOUBLE". Empty for a dtype that is unknown or no dtype at all.
QString canonicalDtype(const QString& spelling);
/// Whether one of the tensors in a cell such as "FLOAT;DT_BF16" has the dtype of that canonical name.
bool hasDtype(const QString& cell, const QString& canonical);

} // namespace npulens
