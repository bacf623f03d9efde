#include "core/import/assemble/kernel_roles.h"

#include "core/base/wildcards.h"
#include "core/model/by_string.h"
#include "core/model/core_kind.h"
#include "core/model/operator_names.h"

#include <algorithm>

#include <set>

namespace npulens {
namespace {

/// The role that the rules give a name.
class NamedRoles {
public:
    NamedRoles(const KernelNames& names, const StringPool& strings)
        : m_strings(strings), m_communication(names.communication), m_schedulers(names.schedulers),
          m_compute(names.compute) {}

    KernelRole of(const KernelTable& kernels, qsizetype row) {
        const std::uint8_t lists = listsOf(kernels.name[row]) | listsOf(kernels.type[row]);
        if ((lists & InCompute) != 0 || (lists & (InCommunication | InSchedulers)) == 0)
            return KernelRole::Compute;
        return (lists & InSchedulers) != 0 ? KernelRole::Scheduler : KernelRole::Communication;
    }

private:
    enum List : std::uint8_t { IsTested = 1, InCommunication = 2, InSchedulers = 4, InCompute = 8 };

    std::uint8_t listsOf(StringId id) {
        std::uint8_t& lists = m_known[id];
        if (lists != 0 || id == StringId::None)
            return lists;
        const QString name = m_strings.text(id);
        // A name such as aclnnMatmulAllReduce_CastAiCore_Cast begins with the call and ends with what the kernel does.
        const QString own = !name.startsWith("aclnn") ? QString() : name.contains('_') ? typeInName(name) : name.mid(5);
        const auto bit = [&](const Wildcards& fits, List list) {
            return fits(name) || (!own.isEmpty() && fits(own)) ? int{list} : 0;
        };
        lists = IsTested | bit(m_communication, InCommunication) | bit(m_schedulers, InSchedulers) |
                bit(m_compute, InCompute);
        return lists;
    }

    const StringPool& m_strings;
    Wildcards m_communication;
    Wildcards m_schedulers;
    Wildcards m_compute;
    ByString<std::uint8_t> m_known;
};

bool mayShareDevice(std::int32_t one, std::int32_t other) {
    return one == other || one == noId || other == noId;
}

class RoleAssignment {
public:
    RoleAssignment(Rank& rank, const KernelNames& names, StringPool& strings)
        : m_kernels(rank.kernels), m_roles(rank.kernels.role), m_recordedRoles(rank.kernels.recordedRole),
          m_cores(rank.kernels.core), m_renamed(rank.coresOfRenamed), m_hasStarts(rank.startTimesUsable),
          m_strings(strings), m_named(names, strings), m_aiCpu(strings.intern(cores::aiCpu)) {}

    void run() {
        applyNames();
        if (m_hasStarts && !m_communicating.empty())
            findOperatorsOfKernels();
        // What accompanies nothing is the only record of its time, and so counts.
        countLone(KernelRole::CommunicationHelper, KernelRole::Communication,
                  [](KernelRole role) { return role == KernelRole::Communication; });
        countLone(KernelRole::Scheduler, KernelRole::Compute, isCounted);
    }

private:
    void applyNames() {
        const StringId communication = m_strings.intern(cores::communication);
        std::set<std::pair<StringId, StringId>> renamed;
        for (qsizetype row = 0; row < m_kernels.size(); ++row) {
            const KernelRole named =
                m_roles.at(row) == KernelRole::Compute ? m_named.of(m_kernels, row) : KernelRole::Compute;
            if (named == KernelRole::Communication && renamed.emplace(m_kernels.name[row], m_cores.at(row)).second)
                m_renamed.emplace_back(m_kernels.name[row], m_cores.at(row));
            if (named == KernelRole::Scheduler) {
                m_roles[row] = named;
            } else if (named == KernelRole::Communication && m_cores.at(row) == m_aiCpu) {
                // The other half of a fused operator, such as AllGatherMatmulAicpu.
                m_roles[row] = m_recordedRoles[row] = KernelRole::CommunicationHelper;
            } else if (named == KernelRole::Communication) {
                m_roles[row] = named;
                m_cores[row] = communication;
                m_communicating.push_back(row);
            }
        }
    }

    /// Whether a communication operator is the profiler's second record of a kernel that communicates.
    bool repeats(qsizetype op, qsizetype kernel) {
        constexpr Ns rounding = 1000;
        if (!mayShareDevice(m_kernels.device[op], m_kernels.device[kernel]) ||
            m_kernels.start[op] >= m_kernels.end(kernel) || m_kernels.end(op) <= m_kernels.start[kernel])
            return false;
        if (m_named.of(m_kernels, op) == KernelRole::Communication)
            return true;
        if (m_kernels.start[op] < m_kernels.start[kernel] - rounding ||
            m_kernels.end(op) > m_kernels.end(kernel) + rounding)
            return false;
        // Another group's collective may happen to run meanwhile, so its kind or its length must fit too.
        const QString family = QString::fromStdString(familyOfOperator(m_strings.view(m_kernels.name[op])));
        const StringId label = m_kernels.typeOrName(kernel);
        return m_strings.text(label).contains(family, Qt::CaseInsensitive) ||
               m_kernels.duration[op] >= m_kernels.duration[kernel] - m_kernels.duration[kernel] / 10;
    }

    void findOperatorsOfKernels() {
        // Enough for the kernels of all the devices that one capture can hold.
        constexpr std::ptrdiff_t nearest = 16;
        for (qsizetype row = 0; row < m_kernels.size(); ++row) {
            // An operator runs on no stream, unlike the kernels of NCCL.
            if (m_kernels.recordedRole[row] != KernelRole::Communication || m_kernels.stream[row] != noId)
                continue;
            const auto after = std::ranges::lower_bound(m_communicating, m_kernels.end(row), {},
                                                        [this](qsizetype kernel) { return m_kernels.start[kernel]; });
            if (std::any_of(after - std::min(nearest, after - m_communicating.begin()), after,
                            [&](qsizetype kernel) { return repeats(row, kernel); }))
                m_roles[row] = KernelRole::CommunicationHelper;
        }
    }

    /// Gives `otherwise` to the kernels of `role` that do not run beside one of the role that they serve.
    void countLone(KernelRole role, KernelRole otherwise, bool (*isServed)(KernelRole)) {
        if (!m_kernels.role.contains(role))
            return;
        std::map<std::int32_t, Coverage> served;
        for (qsizetype row = 0; row < m_kernels.size(); ++row)
            if (isServed(m_roles.at(row)))
                served[m_kernels.device[row]].add(m_kernels.start[row], m_kernels.end(row));
        for (qsizetype row = 0; row < m_kernels.size(); ++row) {
            const auto accompanies = [&](const auto& entry) {
                return mayShareDevice(entry.first, m_kernels.device[row]) &&
                       (!m_hasStarts || entry.second.within(m_kernels.start[row], m_kernels.end(row) + 1) > 0);
            };
            if (m_roles.at(row) == role && std::ranges::none_of(served, accompanies))
                m_roles[row] = otherwise;
        }
    }

    const KernelTable& m_kernels;
    QList<KernelRole>& m_roles;
    QList<KernelRole>& m_recordedRoles;
    QList<StringId>& m_cores;
    std::vector<std::pair<StringId, StringId>>& m_renamed;
    bool m_hasStarts;
    StringPool& m_strings;
    NamedRoles m_named;
    StringId m_aiCpu;
    std::vector<qsizetype> m_communicating; ///< The rows that only their name shows to communicate.
};

} // namespace

void assignRoles(Rank& rank, const KernelNames& names, ReadContext context) {
    RoleAssignment(rank, names, context.strings).run();
    const auto note = [&](const char* code, KernelRole role, const Text& cause) {
        if (const qsizetype count = rank.kernels.role.count(role); count > 0)
            context.diagnostics.push_back(
                {code, Diagnostic::Level::Note, rank.folder, cause.arg(count), {}, 0, -1, count});
    };
    note("communication-kernels", KernelRole::CommunicationHelper,
         Text::tr("Rows that duplicate a communication operator: %1. The timeline shows them, and totals count the "
                  "operator once."));
    note("scheduler-tasks", KernelRole::Scheduler,
         Text::tr("Scheduler tasks that span the kernel they schedule: %1. The timeline shows them, and totals and "
                  "advice leave them out."));
}

void reassignRoles(Rank& rank, const KernelNames& names, ReadContext context) {
    const StringId aiCpu = context.strings.intern(cores::aiCpu);
    const StringId communication = context.strings.intern(cores::communication);
    std::map<StringId, StringId> recordedCores;
    std::set<StringId> onAiCpu;
    for (const auto& [name, core] : std::exchange(rank.coresOfRenamed, {})) {
        if (core == aiCpu)
            onAiCpu.insert(name);
        else
            recordedCores[name] = core;
    }
    KernelTable& kernels = rank.kernels;
    for (qsizetype row = 0; row < kernels.size(); ++row) {
        KernelRole& recorded = kernels.recordedRole[row];
        const StringId name = kernels.name.at(row);
        if (recorded == KernelRole::CommunicationHelper && kernels.core.at(row) == aiCpu && onAiCpu.contains(name))
            recorded = KernelRole::Compute;
        if (recorded == KernelRole::Compute && kernels.core.at(row) == communication && recordedCores.contains(name))
            kernels.core[row] = recordedCores[name];
    }
    kernels.role = kernels.recordedRole;
    std::erase_if(context.diagnostics, [](const Diagnostic& each) {
        return each.code == "communication-kernels" || each.code == "scheduler-tasks";
    });
    assignRoles(rank, names, context);
}

} // namespace npulens
