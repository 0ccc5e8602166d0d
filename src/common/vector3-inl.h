// Three-dimensional arithmetic on a vector of points at a time. Highway compiles this once for each
// instruction set, hence the guard that toggles.
#if defined(SHAPESEEK_COMMON_VECTOR3_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SHAPESEEK_COMMON_VECTOR3_INL_H
#undef SHAPESEEK_COMMON_VECTOR3_INL_H
#else
#define SHAPESEEK_COMMON_VECTOR3_INL_H
#endif

#include <Eigen/Core>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace shapeseek::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t kMostLanes = 16;
constexpr hn::CappedTag<float, kMostLanes> kFloats;
constexpr hn::RebindToUnsigned<decltype(kFloats)> kIndices;
using Floats = hn::Vec<decltype(kFloats)>;

HWY_INLINE Floats splat(float value) { return hn::Set(kFloats, value); }
HWY_INLINE float sumOf(Floats values) { return hn::GetLane(hn::SumOfLanes(kFloats, values)); }

struct Vector3 {
  Floats x, y, z;
};

HWY_INLINE Vector3 broadcast3(const Eigen::Vector3f& v) {
  return {splat(v.x()), splat(v.y()), splat(v.z())};
}

// From anything with an array for each of x, y and z.
template <typename Columns>
HWY_INLINE Vector3 load3(const Columns& columns, std::size_t i) {
  return {hn::LoadU(kFloats, &columns.x[i]), hn::LoadU(kFloats, &columns.y[i]),
          hn::LoadU(kFloats, &columns.z[i])};
}

HWY_INLINE Vector3 operator+(const Vector3& a, const Vector3& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
HWY_INLINE Vector3 operator-(const Vector3& a, const Vector3& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
HWY_INLINE Vector3 operator*(const Vector3& a, Floats s) { return {a.x * s, a.y * s, a.z * s}; }

HWY_INLINE Floats dot(const Vector3& a, const Vector3& b) {
  return hn::MulAdd(a.x, b.x, hn::MulAdd(a.y, b.y, a.z * b.z));
}

HWY_INLINE Floats addDot(const Vector3& a, const Vector3& b, Floats sum) {
  return hn::MulAdd(a.x, b.x, hn::MulAdd(a.y, b.y, hn::MulAdd(a.z, b.z, sum)));
}

HWY_INLINE Vector3 cross(const Vector3& a, const Vector3& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

HWY_INLINE Vector3 rotate(const Eigen::Matrix3f& matrix, const Vector3& v) {
  return {dot(broadcast3(matrix.row(0)), v), dot(broadcast3(matrix.row(1)), v),
          dot(broadcast3(matrix.row(2)), v)};
}

}  // namespace shapeseek::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
