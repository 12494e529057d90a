// The types that the public functions' declarations refer to.

export type NumberArray =
  | Int8Array
  | Uint8Array
  | Uint8ClampedArray
  | Int16Array
  | Uint16Array
  | Int32Array
  | Uint32Array
  | Float32Array
  | Float64Array;
export type BigIntArray = BigInt64Array | BigUint64Array;
export type TypedArray = NumberArray | BigIntArray;

export interface TypedArrayConstructor {
  new (length: number): TypedArray;
  new (buffer: ArrayBufferLike, byteOffset?: number, length?: number): TypedArray;
  readonly BYTES_PER_ELEMENT: number;
  readonly name: string;
}

/** A Float16Array, which older standard libraries do not declare. */
export interface HalfArray extends ArrayLike<number> {
  readonly [Symbol.toStringTag]: "Float16Array";
}

// ---- DataType

export type DataTypeName =
  | "bool"
  | "quint8"
  | "uint8"
  | "qint8"
  | "int8"
  | "quint16"
  | "uint16"
  | "qint16"
  | "int16"
  | "uint32"
  | "qint32"
  | "int32"
  | "uint64"
  | "int64"
  | "bfloat16"
  | "float16"
  | "float32"
  | "float64"
  | "complex64"
  | "complex128"
  | "string"
  | "resource"
  | "variant";

export interface DataTypeInfo<Name extends DataTypeName = DataTypeName> {
  readonly name: Name;
  /** TensorFlow's TF_DataType code. */
  readonly cValue: number;
  /** null if it varies. */
  readonly byteSize: number | null;
  readonly priority: number;
  toString(): Name;
}

export type DataTypeRegistry = {
  readonly [
    Name in DataTypeName as Name extends "bool" ? "BOOLEAN" : Uppercase<Name>
  ]: DataTypeInfo<Name>;
} & {
  readonly [
    Kind in
      | "floatingPoint"
      | "complex"
      | "integer"
      | "quantized"
      | "unsigned"
      | "numeric" as `${Kind}DataTypes`
  ]: ReadonlySet<DataTypeInfo>;
} & {
  dataTypeOf(value: Data | number | bigint | boolean | string | Date): DataTypeInfo;
  fromCValue(cValue: number): DataTypeInfo;
  fromName(name: string): DataTypeInfo;
  mostPrecise(...types: (DataTypeInfo | string)[]): DataTypeInfo;
  leastPrecise(...types: (DataTypeInfo | string)[]): DataTypeInfo;
};

// ---- What goes in

export type Missing = null | undefined;
export type Element = number | bigint | boolean | Date | Missing;
type Elements = TypedArray | HalfArray | readonly Element[];
export type NestedArray = readonly (Elements | NestedArray)[];

export interface StridedData {
  readonly data: Elements | readonly string[];
  readonly shape?: ArrayLike<number>;
  readonly dtype?: DataTypeInfo | string;
  readonly stride?: ArrayLike<number>;
  readonly offset?: number;
}

/** An ndarray's data may also be an object with `get` and `set`, which is refused when it runs. */
export interface NdArrayLike {
  readonly data: unknown;
  readonly shape: ArrayLike<number>;
  readonly dtype: string | { readonly value: unknown };
}

/** A tensor of ONNX Runtime or transformers.js. */
export interface OnnxTensor {
  readonly data: unknown;
  readonly dims: readonly number[];
  readonly type: string;
}

export interface TensorFlowTensor {
  readonly shape: readonly number[];
  dataSync(): unknown;
}

/** A column of apache-arrow or flechette. */
export interface ArrowColumn {
  readonly type: { readonly typeId: number } | undefined;
  readonly data: readonly unknown[];
  readonly length: number;
}

declare const holds: unique symbol;

/** What `column` gives. */
export interface Column<Value extends number | bigint | string = number | bigint> {
  readonly length: number;
  readonly [holds]: Value;
}

export type Data =
  | Elements
  | NestedArray
  | StridedData
  | NdArrayLike
  | OnnxTensor
  | TensorFlowTensor
  | ArrowColumn
  | Column;
/** A column of a data frame, such as Arquero's. */
export interface StringList {
  readonly length: number;
  at(index: number): string | Missing;
}
type Strings = readonly (string | Missing)[] | Column<string>;
export type Groups = Data | Strings | StringList;
export type GroupKey = number | bigint | boolean | string | null;
/** What can be put in order. */
export type Keys = Groups;
export type Sought = Data | number | bigint | boolean | Date | null;
export type Bound = number | bigint | Date;
export type Range = readonly Bound[] | TypedArray;
/** A tensor in place of a count or a range, as TensorFlow's ops take them. */
export type TensorArgument = StridedData | NdArrayLike | OnnxTensor | TensorFlowTensor;
export type Fractions = number | readonly number[] | NumberArray;

// ---- What comes out

export interface Tensor<Storage extends TypedArray = TypedArray> {
  /** Row-major. */
  readonly data: Storage;
  readonly shape: number[];
  readonly dtype: DataTypeName;
  /** Nested arrays; at rank 0, the scalar. */
  toArray(): Nested<Storage[number]>;
}

export type Nested<Value> = Value | Nested<Value>[];

type IsTensor<Input> = Input extends readonly Element[]
  ? false
  : Input extends NestedArray | { shape: unknown } | { dims: unknown }
    ? true
    : "shape" extends keyof Input
      ? boolean
      : false;

type ByForm<Input, Flat, Shaped> = Choose<IsTensor<Input>, Shaped, Flat>;
type Choose<Condition, Yes, No> = Condition extends true ? Yes : No;

/** The typed array that holds elements picked from the input. */
export type StorageOf<Input> = Input extends TypedArray
  ? Plain<Input>
  : Input extends HalfArray
    ? Uint16Array
    : Input extends readonly (number | Date | Missing)[]
      ? Float64Array
      : Input extends readonly (bigint | Missing)[]
        ? BigIntArray
        : Input extends readonly (boolean | Missing)[]
          ? Uint8Array
          : Input extends readonly (infer Row extends Elements | NestedArray)[]
            ? NestedArray extends Input
              ? TypedArray
              : StorageOf<Row>
            : Input extends Column<infer Value>
              ? Value extends bigint
                ? BigIntArray
                : NumberArray
              : Input extends { data: infer Inner extends Elements }
                ? StorageOf<Inner>
                : Input extends TensorFlowTensor
                  ? NumberArray
                  : TypedArray;

type Plain<Input extends TypedArray> = Input extends Uint8ClampedArray
  ? Uint8Array
  : Extract<TypedArray, { [Symbol.toStringTag]: Input[typeof Symbol.toStringTag] }>;

/** 16-bit floats come out of flat data as numbers. */
type DecodedStorageOf<Input> = Input extends
  HalfArray | { dtype: "float16" | "bfloat16" | DataTypeInfo<"float16" | "bfloat16"> }
  ? Float32Array
  : Input extends { data: Uint16Array; dtype: unknown }
    ? Uint16Array | Float32Array
    : StorageOf<Input>;

export interface ValueCounts<Input> {
  values: Input extends Strings
    ? string[]
    : Input extends ArrowColumn | StringList
      ? string[] | (number | bigint)[] | TypedArray
      : DecodedStorageOf<Input>;
  counts: Float64Array;
  missing: number;
}

/** An entry for each group. One with no values has a count and sum of 0, and NaN for the rest. */
export type GroupSummary = Record<"count" | "sum" | "mean" | "min" | "max", Float64Array>;

export interface GroupHistograms {
  edges: Float64Array;
  /** Of shape `[groups, bins]`. */
  counts: Tensor<Float64Array>;
}

export type ScalarOf<Input> = StorageOf<Input>[number];
export type PackedScalar<Value> = Value extends bigint
  ? bigint
  : Value extends Missing
    ? never
    : Value extends string
      ? string
      : number;

export type IndexType = "int32" | "int64" | DataTypeInfo<"int32" | "int64">;
export type IndexArray<Out> = Out extends "int64" | DataTypeInfo<"int64">
  ? BigInt64Array
  : Int32Array;

export type PerValue<Input, Storage extends TypedArray> = ByForm<Input, Storage, Tensor<Storage>>;
export type SearchResult<Values, Out> = Values extends Element
  ? IndexArray<Out>[number]
  : PerValue<Values, IndexArray<Out>>;
export type NthResult<Input> = ByForm<Input, ScalarOf<Input>, Tensor<StorageOf<Input>>>;
export type QuantileResult<Q> = Q extends number ? number : Float64Array;
export type RollingResult<Input, Q> = Q extends number
  ? PerValue<Input, Float64Array>
  : Tensor<Float64Array>;
export type AxisResult<Q, Axis> = Axis extends number ? Tensor<Float64Array> : QuantileResult<Q>;

/** With no values both ends are NaN, so bigints may come with a number. */
export type Extent<Input> = [min: ScalarOf<Input> | number, max: ScalarOf<Input> | number];

export type Sorted<Input> = ByForm<Input, DecodedStorageOf<Input>, Tensor<StorageOf<Input>>>;
export type PerKey<Input, Storage extends TypedArray> = Input extends Strings
  ? Storage
  : PerValue<Input, Storage>;

export type TopK<Input> = ByForm<
  Input,
  { values: DecodedStorageOf<Input>; indices: Int32Array },
  { values: Tensor<StorageOf<Input>>; indices: Tensor<Int32Array> }
>;

export type Taken<Values, Indices, Fill> = Values extends readonly (infer Item)[]
  ? (Item | Fill)[]
  : PerValue<Indices, TypedArray>;

export interface TakeOptions<Values, Fill> {
  fill?: Fill;
  out?: Values;
}

export type GroupOf<Labels> = Labels extends Strings
  ? string
  : Labels extends ArrowColumn
    ? string | number | bigint
    : Labels extends StringList
      ? string
      : ScalarOf<Labels>;

export interface Histogram2d {
  /** Of shape [xBins, yBins]. */
  counts: Tensor<Float64Array>;
  xEdges: Float64Array;
  yEdges: Float64Array;
}

export type StoredNumber = number | "Infinity" | "-Infinity" | "NaN";

export interface HistogramJSON {
  version: number;
  edges: StoredNumber[];
  counts: StoredNumber[];
  below: StoredNumber;
  above: StoredNumber;
  missing: number;
  /** In version 2. */
  closed?: Closed;
}

// ---- Options

export interface MissingOptions {
  missing?: "skip" | "throw";
}

export interface MaskOptions extends MissingOptions {
  /** A row whose entry is 0, false or missing is left out. */
  mask?: Data;
}

export interface WeightOptions extends MaskOptions {
  weights?: Data;
}

export interface FixedWidthOptions<Out = IndexType>
  extends MissingOptions, OutOptions<IndexArray<Out>> {
  dtype?: Out;
  /** Reproduces TensorFlow's rounding. */
  compat?: "tensorflow";
}

export interface SearchOptions<Out = IndexType> extends OutOptions<IndexArray<Out>> {
  outType?: Out;
  checkSorted?: boolean;
}

export interface SideOptions<Out = IndexType> extends SearchOptions<Out> {
  side?: "left" | "right";
}

export interface NthOptions {
  reverse?: boolean;
}

export type BinRule = "auto" | "fd" | "scott" | "sturges" | "rice" | "sqrt" | "doane";

/** The end of every bin that belongs to it. */
export type Closed = "left" | "right";

export interface AxisOptions {
  /** A count, the edges, or a rule. */
  bins?: number | Data | BinRule;
  range?: Range;
  /** Widens the range so that the edges are round decimals. */
  nice?: boolean;
  scale?: "linear" | "log";
  /** Needs edges, a `range` or `nice`. Without it, bins are `[a, b)` and the last is `[a, b]`. */
  closed?: Closed;
}

export interface EmptyHistogramOptions extends AxisOptions {
  bins?: number | Data;
}

export interface HistogramOptions extends AxisOptions, WeightOptions {}

export interface EstimateOptions {
  /** `"ignore"` leaves out `below` and `above`, among which a quantile is infinite. */
  outside?: "ignore" | "count";
}

export interface Histogram2dOptions extends WeightOptions {
  x?: AxisOptions;
  y?: AxisOptions;
}

export type QuantileMethod =
  | "inverted_cdf"
  | "averaged_inverted_cdf"
  | "closest_observation"
  | "interpolated_inverted_cdf"
  | "hazen"
  | "weibull"
  | "linear"
  | "median_unbiased"
  | "normal_unbiased"
  | "lower"
  | "higher"
  | "midpoint"
  | "nearest";

export interface QuantileByOptions extends WeightOptions {
  method?: QuantileMethod;
}

export interface QuantileOptions<Axis = number | undefined> extends QuantileByOptions {
  /** Negative counts from the end. */
  axis?: Axis;
}

export interface RollingOptions extends OutOptions<Float64Array> {
  /** A number of rows; with `by`, a span in its units (milliseconds for times). */
  window: number | bigint;
  /** Whether the window lies around its row, rather than ending at it. */
  center?: boolean;
  /** A stamp for each value, such as its time. Stamps never decrease. */
  by?: Data;
  /** Fewer values than this give NaN. The default is `window`, or 1 with `by`. */
  minCount?: number;
  method?: QuantileMethod;
}

export interface TopKOptions extends MaskOptions {
  largest?: boolean;
}

export interface OutOptions<Storage extends TypedArray> {
  /** An array of the result's class and length, to overwrite and return. */
  out?: Storage;
}

export interface SortOptions extends MissingOptions, OutOptions<TypedArray> {
  descending?: boolean;
}

export interface ArgsortOptions extends OutOptions<Int32Array> {
  descending?: boolean;
  /** A row whose entry is 0, false or missing is left out. */
  mask?: Data;
}

export interface ArgsortByOptions extends Pick<ArgsortOptions, "mask"> {
  /** For all columns, or for each. */
  descending?: boolean | readonly boolean[];
}

export interface RankOptions extends OutOptions<Float64Array> {
  /** What equal values get, as in SciPy's `rankdata`. */
  ties?: "average" | "min" | "max" | "dense" | "ordinal";
  descending?: boolean;
}

export interface DigitizeOptions extends OutOptions<Int32Array> {
  right?: boolean;
  /** A missing value gets -1, unless this is `"throw"`. */
  missing?: "skip" | "throw" | "mark";
}

export interface BincountOptions extends WeightOptions {
  minLength?: number;
}

export interface InRangeOptions extends MaskOptions, OutOptions<Uint8Array> {
  /** `true` holds both ends; `"left"` and `"right"` hold that end alone. */
  closed?: boolean | Closed;
}

export type Chunks<Each = Data> =
  | Iterable<Each>
  | AsyncIterable<Each>
  | { getReader(): { read(): Promise<{ done: boolean; value?: Each }> } };

export type OpenChunks = () => Chunks | Promise<Chunks>;

export interface StreamOptions extends MissingOptions {
  method?: QuantileMethod;
  /** Data of up to this size is held, and read only once. */
  maxBytes?: number;
  signal?: AbortSignal;
  /** Called after each chunk, with the bytes read so far in this pass. */
  onProgress?: (progress: { pass: number; bytes: number }) => void;
}
